import type { Cause } from '../cause.ts';
import { shellWord } from '../diagnosis/commands.ts';
import type { PlanSituation } from './situation.ts';

/**
 * The reasons for which a plan waits. `check` is the name that records give the check. `wait` says what ends the wait:
 * - `time`: it passes by itself, or was asked for with a hold. Nobody is notified.
 * - `choice`: the team has chosen that a person decides. They are notified once, and the plan is not stuck.
 * - `person`: an upgrade that was asked for can't go on until a person acts. They are notified once, and the plan is stuck.
 * - `open`: it may pass by itself. The plan is stuck, and people are notified if that lasts.
 */
export const OBJECTIONS = {
  'invalid-annotation': { check: 'annotation', wait: 'person' },
  observed: { check: 'mode', wait: 'choice' },
  'not-opted-in': { check: 'consent', wait: 'choice' },
  neighbour: { check: 'consent', wait: 'person' },
  'other-version': { check: 'consent', wait: 'person' },
  'on-hold': { check: 'hold', wait: 'time' },
  'hold-unreadable': { check: 'hold', wait: 'open' },
  'state-unusable': { check: 'controls', wait: 'open' },
  stale: { check: 'stale', wait: 'person' },
  'catalog-unread': { check: 'content', wait: 'open' },
  'at-up-to': { check: 'up-to', wait: 'choice' },
  'past-up-to': { check: 'up-to', wait: 'person' },
  'failed-here': { check: 'failed', wait: 'person' },
  'upstream-failed': { check: 'after', wait: 'person' },
  'upstream-absent': { check: 'after', wait: 'person' },
  'upstream-untested': { check: 'after', wait: 'open' },
  'upstream-unreadable': { check: 'after', wait: 'open' },
  'upstream-soaking': { check: 'after', wait: 'open' },
  'window-too-short': { check: 'timing', wait: 'person' },
  window: { check: 'timing', wait: 'time' },
  refused: { check: 'rights', wait: 'open' },
} as const;

export type ObjectionCode = keyof typeof OBJECTIONS;

/** Why a plan is not approved now. `cause` and `nextStep` are clauses. */
export interface PlanObjection extends Cause<ObjectionCode> {
  /** Set if time alone will end the wait. */
  until?: number | undefined;
}

const UNKNOWN: ObjectionCode[] = ['hold-unreadable', 'state-unusable', 'catalog-unread', 'upstream-unreadable'];

/** Whether a check could not be answered. That is never a pass. */
export function isUnanswered({ code }: PlanObjection): boolean {
  return UNKNOWN.includes(code) || code === 'invalid-annotation' || code === 'refused';
}

export function waitOf({ code, until }: PlanObjection): (typeof OBJECTIONS)[ObjectionCode]['wait'] {
  return until === undefined ? OBJECTIONS[code].wait : 'time';
}

export function bundleLabel(bundle: { package: string; name: string; version: string }): string {
  return bundle.package && bundle.version ? `${bundle.package} ${bundle.version}` : bundle.name;
}

type Place = Pick<PlanSituation, 'cluster' | 'namespace' | 'caller'>;

/** A command of the poller's for this namespace. Only a config file gives clusters the names that --cluster takes. */
export function pollerCommand({ cluster, namespace, caller }: Place, ...words: string[]): string {
  const aim = caller.operatorConfigFor ? ['--cluster', cluster] : [];
  return ['catalog-poller', ...words, '-n', namespace, ...aim].map(shellWord).join(' ');
}

export function approveCommand(place: Place, bundle: { package: string; name: string; version: string }): string {
  // Tenants write these texts, and one that began with a dash would be read as a flag.
  const version = [bundle.version, bundle.name].find((text) => /^\w/.test(text)) ?? 'VERSION';
  return pollerCommand(place, 'approve', `operator/${bundle.package}`, version);
}

export function deleteCommand({ namespace }: Place, plan: string): string {
  return ['kubectl', '-n', namespace, 'delete', 'installplan', plan].map(shellWord).join(' ');
}
