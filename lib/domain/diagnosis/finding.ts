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

/** The stages of an install, in order. Causes of equal severity are listed in this order. */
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
  /** The other things that look wrong only because of this finding. */
  symptoms: string[];
  recovery: Recovery[];
}

export type Repair =
  | { kind: 'clear-unpack'; jobs: Of<'Job'>[]; subscriptions: Of<'Subscription'>[] }
  | { kind: 'remove-update-pod'; pod: Of<'Pod'> };

export interface DiagnosedCause extends Finding {
  object: ObjectName;
  stage: Stage;
  /**
   * Replaces `message` in notifications, which have named the operator already. For example, "can't run" stands for
   * "The operator can't run."
   */
  clause?: string | undefined;
  /** The namespaces in which this cause blocks installs. */
  blocks: string[];
  /** Set if the cause blocks only the install of this CSV, and not the whole namespace. */
  csv?: string;
  /**
   * The ClusterExtensions that the cause blocks. Every cause in OLM v1 has this field, and no cause in OLM v0 has it.
   */
  extensions?: string[];
  /** The remedy resumes the failed plan, so no other way forward is needed. */
  resumes?: boolean | undefined;
  /**
   * True if a plan has failed, and OLM won't retry it. `withRecovery` then extends the remedy with how to get a new
   * plan.
   */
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

/** One line of evidence: the object's kind and name, and then what the object reports. */
export function quoteObject(reporter: AnyObject, ...words: (string | undefined)[]): string {
  const source =
    reporter.kind === 'Event'
      ? `Event on ${reporter.about.kind} ${reporter.about.name}`
      : label(objectNameOf(reporter));
  return [source, ...words].filter(Boolean).join(': ');
}

export function quoteEvent(event: Of<'Event'>): string {
  return quoteObject(event, event.reason, event.message);
}

export function quoteCsv(csv: Of<'ClusterServiceVersion'>): string {
  return quoteObject(csv, csv.status.phase, csv.status.reason, csv.status.message);
}

export function bySeverity(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

export function label({ kind, namespace, name }: Finding['object']): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}
