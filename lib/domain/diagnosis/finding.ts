import type { AnyObject, Of } from './objects.ts';
import type { ObjectSnapshot } from './snapshot.ts';

const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** One thing that `doctor` or `copies` has found wrong. */
export interface Finding {
  code: string;
  severity: Severity;
  object: { kind: string; namespace: string | null; name: string };
  message: string;
  evidence: string[];
  remedy: string;
}

/** In the order in which an install passes them, which is the order of causes that are equally severe. */
export const STAGES = [
  'deletion',
  'catalog',
  'group',
  'resolution',
  'unpack',
  'plan',
  'csv',
  'workload',
  'other',
] as const;
export type Stage = (typeof STAGES)[number];

export interface ObjectName {
  kind: string;
  namespace: string;
  name: string;
}

/** A way out of a failure, for a person to take. */
export interface Recovery {
  way: 'back' | 'forward';
  summary: string;
  /** For a POSIX shell, in order. Each needs the one before it to have succeeded. */
  commands: string[];
  interrupts: string;
}

export interface ExplainedFinding extends Finding {
  object: ObjectName;
  /** What else looks wrong only because of this. */
  symptoms: string[];
  recovery: Recovery[];
}

export type Repair =
  | { kind: 'clear-unpack'; jobs: Of<'Job'>[]; subscriptions: Of<'Subscription'>[] }
  | { kind: 'remove-update-pod'; pod: Of<'Pod'> };

export interface DiagnosedCause extends Finding {
  object: ObjectName;
  stage: Stage;
  /** The message as it reads after the operator has been named. Set where the message has a subject of its own. */
  clause?: string | undefined;
  /** The namespaces whose installs it holds up. */
  blocks: string[];
  /** Set if, of those installs, it holds up only this one. */
  csv?: string;
  /** Set for every cause in OLM v1: the ClusterExtensions that it holds up. */
  extensions?: string[];
  /** The remedy resumes the failed plan, so no other way forward is needed. */
  resumes?: boolean | undefined;
  /** A plan has failed for good. `withRecovery` adds how to get a new plan to the remedy. */
  needsNewPlan?: boolean | undefined;
  /** The name of the InstallPlan that must not be approved. */
  stalePlan?: string;
  repair?: Repair;
  recovery?: Recovery[];
}

export type Rule = (snapshot: ObjectSnapshot) => DiagnosedCause[];

export function objectNameOf({ kind, metadata: { namespace, name } }: AnyObject): ObjectName {
  return { kind, namespace, name };
}

/** A message about the operator, from a clause such as "can't run". */
export function aboutOperator(clause: string): Pick<DiagnosedCause, 'message' | 'clause'> {
  return { message: `The operator ${clause}.`, clause };
}

/** One line of evidence: who said what. */
export function said(speaker: AnyObject, ...words: (string | undefined)[]): string {
  const source =
    speaker.kind === 'Event' ? `Event on ${speaker.about.kind} ${speaker.about.name}` : label(objectNameOf(speaker));
  return [source, ...words].filter(Boolean).join(': ');
}

export function quoteEvent(event: Of<'Event'>): string {
  return said(event, event.reason, event.message);
}

export function quoteCsv(csv: Of<'ClusterServiceVersion'>): string {
  return said(csv, csv.status.phase, csv.status.reason, csv.status.message);
}

export function bySeverity(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

export function label({ kind, namespace, name }: Finding['object']): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}
