import { readJson } from '../../base/json.ts';
import type { Operator } from '../health/operator.ts';
import { DEFAULT_SOAK } from '../policy/controls.ts';
import type { Governance } from '../policy/policy.ts';
import {
  annotationReader,
  holdInEffect,
  MODES,
  type Mode,
  oneOf,
  parseCeiling,
  parseTime,
  UPGRADES,
} from '../policy/settings.ts';
import { parseWindow, type Window } from '../policy/window.ts';
import {
  type OperatorControls,
  operatorControlsFrom,
  replacedForOperator,
  stricterForOperator,
  tightenedForOperator,
  upgradeBy,
} from './controls.ts';
import { type VersionApproval, versionApproval } from './note.ts';

/** What governs the approval of one operator's InstallPlans. */
export interface OperatorPolicy {
  /** The poller approves plans only if this is `roll`. */
  clusterMode: Mode;
  /** The operator has opted in, so the poller approves its plans when the controls allow it. */
  auto: boolean;
  upTo: string | null;
  /** The hold that is in effect on the operator, as a clause for a message. */
  hold: string | null;
  /** A plan is approved only while all of these are open. */
  windows: Window[];
  /** The clusters that must prove a version first: the patterns in `after`, and the names that they matched. */
  after: string[] | null;
  soakMs: number;
  approval: VersionApproval | null;
  /** A sentence about an annotation that we can't read. We don't guess what its owner meant, so nothing is approved. */
  problem: string | null;
  /** The controls in force, for the state to record. Undefined if neither a config file nor the state has any. */
  controls: OperatorControls | undefined;
  /** The recorded controls that the caller obeys although its own config lacks them. */
  obeyed: string[];
  /** The recorded controls that the caller replaces with looser ones. */
  lifted: string[];
}

/** A Subscription, or a dependency that has none yet. */
export type Governed = Pick<Operator, 'namespace' | 'package' | 'catalogs' | 'planning'>;

/**
 * The policy for one operator, from its Subscription's annotations, the recorded controls and the caller's config. The
 * annotations win over the controls, except that every hold and every window counts.
 */
export function operatorPolicy(
  operator: Governed,
  caller: Governance,
  recorded: OperatorControls | undefined,
  now: number,
): OperatorPolicy {
  const inForce = operatorControlsInForce(operator, caller, recorded, now);
  const { controls = {} } = inForce;
  const { read, parsed, problems } = annotationReader(operator.planning?.annotations ?? {});
  const upTo = read('up-to', parseCeiling);
  const upgrade = upgradeBy(read('upgrade', oneOf(UPGRADES)), upTo) ?? controls.upgrade;
  const holds = [{ reason: read('hold', String), until: read('hold-until', parseTime) }, ...(controls.holds ?? [])];
  const windows = [
    read('window', parseWindow),
    ...(controls.windows ?? []).map((text) => parsed('controls', text, parseWindow)),
  ];
  const approval = read('approval', parseVersionApproval);
  return {
    ...inForce,
    clusterMode: MODES.find((mode) => mode === caller.maxMode || mode === controls.clusterMode) ?? 'ignore',
    auto: upgrade === 'auto',
    upTo: upTo ?? controls.upTo ?? null,
    hold: holds.map((hold) => holdInEffect(operator.package, hold, now)).find(Boolean) ?? null,
    windows: windows.filter((window) => window !== undefined),
    after: controls.after ?? null,
    soakMs: controls.soakMs ?? DEFAULT_SOAK,
    approval: approval ?? null,
    problem: problems[0] ?? null,
  };
}

function operatorControlsInForce(
  operator: Governed,
  { maxMode, operatorConfigFor, replacesControls }: Governance,
  recorded: OperatorControls | undefined,
  now: number,
): Pick<OperatorPolicy, 'controls' | 'obeyed' | 'lifted'> {
  const given = operatorConfigFor && operatorControlsFrom(maxMode, operatorConfigFor(operator));
  if (!recorded) return { controls: given, obeyed: [], lifted: [] };
  const missing = stricterForOperator(recorded, given ?? {}, now);
  if (given && replacesControls) return { controls: replacedForOperator(recorded, given), obeyed: [], lifted: missing };
  return { controls: given ? tightenedForOperator(recorded, given, now) : recorded, obeyed: missing, lifted: [] };
}

function parseVersionApproval(text: string): VersionApproval {
  const note = readJson(versionApproval, text);
  if (note) return note;
  throw new Error('the value is not what approve wrote. Remove the annotation, or approve the version again.');
}
