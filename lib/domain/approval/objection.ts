import type { Cause } from '../cause.ts';
import { shellWord } from '../diagnosis/commands.ts';
import type { PlanSituation } from './situation.ts';

interface ObjectionKind {
  /** The name of the control, as a record's `heldBy` or `unchecked` gives it. */
  check: string;
  /**
   * What ends the wait:
   * - `time`: it passes by itself, or was asked for with a hold. Nobody is notified.
   * - `choice`: the team has chosen that a person decides. They are notified once, and the plan is not stuck.
   * - `person`: an upgrade that was asked for can't go on until a person acts. They are notified once, and the plan is stuck.
   * - `open`: it may pass by itself. The plan is stuck, and people are notified if that lasts.
   */
  wait: 'time' | 'choice' | 'person' | 'open';
  /** The control could not be evaluated. The plan then waits. */
  unanswered?: true;
  /** The objection is to the planned version itself, so a plan for another version may do better. */
  toVersion?: true;
}

/** The reasons for which a plan waits, the most serious first. */
const OBJECTIONS = {
  observed: { check: 'mode', wait: 'choice' },
  'not-opted-in': { check: 'consent', wait: 'choice' },
  stale: { check: 'stale', wait: 'person' },
  'other-version': { check: 'consent', wait: 'person', toVersion: true },
  neighbour: { check: 'consent', wait: 'person' },
  'invalid-annotation': { check: 'annotation', wait: 'person', unanswered: true },
  'on-hold': { check: 'hold', wait: 'time' },
  'hold-unreadable': { check: 'hold', wait: 'open', unanswered: true },
  'state-unusable': { check: 'controls', wait: 'open', unanswered: true },
  'catalog-unread': { check: 'content', wait: 'open', unanswered: true },
  'catalog-reading': { check: 'content', wait: 'open', unanswered: true },
  'past-up-to': { check: 'up-to', wait: 'person', toVersion: true },
  'at-up-to': { check: 'up-to', wait: 'choice', toVersion: true },
  'failed-here': { check: 'failed', wait: 'person', toVersion: true },
  'upstream-failed': { check: 'after', wait: 'person', toVersion: true },
  // These two rank above `upstream-absent` and `upstream-untested`, whose messages advise an approval. That approval
  // would also accept the admin rights, so the person must hear of the rights first.
  'gains-admin': { check: 'admin', wait: 'person', toVersion: true },
  'bundle-unread': { check: 'admin', wait: 'open', unanswered: true },
  'upstream-absent': { check: 'after', wait: 'person', toVersion: true },
  'upstream-untested': { check: 'after', wait: 'open', toVersion: true },
  'upstream-unreadable': { check: 'after', wait: 'open', unanswered: true },
  'upstream-soaking': { check: 'after', wait: 'open' },
  'window-too-short': { check: 'timing', wait: 'person' },
  window: { check: 'timing', wait: 'time' },
  refused: { check: 'rights', wait: 'open', unanswered: true },
} satisfies Record<string, ObjectionKind>;

/** Why a plan is not approved now. `cause` and `nextStep` start in lower case, and have no final full stop. */
export interface PlanObjection extends Cause<keyof typeof OBJECTIONS> {
  /** Set if time alone will end the wait. */
  until?: number | undefined;
  /** An upstream cluster may be about to run the untested version. */
  underWay?: boolean | undefined;
}

/** Classifies an objection. If the objection has an `until`, only time has to pass, whatever its code. */
export function kindOfObjection({ code, until }: PlanObjection): ObjectionKind {
  return until === undefined ? OBJECTIONS[code] : { check: OBJECTIONS[code].check, wait: 'time' };
}

/** Ranks an objection: a higher number is less serious. No objection at all gets the highest number. */
export function mildness(objection: PlanObjection | undefined): number {
  const codes = Object.keys(OBJECTIONS);
  return objection ? codes.indexOf(objection.code) : codes.length;
}

export function bundleLabel(bundle: { package: string; name: string; version: string }): string {
  return bundle.package && bundle.version ? `${bundle.package} ${bundle.version}` : bundle.name;
}

type Place = Pick<PlanSituation, 'cluster' | 'namespace' | 'caller'>;

/**
 * Builds a catalog-poller command for this namespace. The command has --cluster only if the caller has a config file,
 * because that flag takes a name from the file.
 */
export function pollerCommand({ cluster, namespace, caller }: Place, ...words: string[]): string {
  const aim = caller.operatorConfigFor ? ['--cluster', cluster] : [];
  return ['catalog-poller', ...words, '-n', namespace, ...aim].map(shellWord).join(' ');
}

export function approveCommand(place: Place, bundle: { package: string; name: string; version: string }): string {
  // The version and the name come from the cluster's objects. A value that began with a dash would be read as a flag.
  const version = [bundle.version, bundle.name].find((text) => /^\w/.test(text)) ?? 'VERSION';
  return pollerCommand(place, 'approve', `operator/${bundle.package}`, version);
}

export function deleteCommand({ namespace }: Place, plan: string): string {
  return ['kubectl', '-n', namespace, 'delete', 'installplan', plan].map(shellWord).join(' ');
}
