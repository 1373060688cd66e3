import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { readJson } from '../../base/json.ts';
import { globMatches } from '../../base/text.ts';
import { MINUTE, parseDelay, readDuration } from '../../base/time.ts';
import type { OperatorConfig } from '../approval/controls.ts';
import { type AnyCatalog, imageOf, isClusterCatalog, pollOf } from '../olm/catalog.ts';
import { REQUEST } from '../olm/labels.ts';
import { FOLLOW, readLock } from '../olm/lock.ts';
import { specChange } from '../olm/spec-change.ts';
import { choiceOf, type RuleLists, rulesCovering, type SignerChoice, strictestChoices } from '../signatures/rules.ts';
import {
  CONTROLS,
  type Controls,
  compact,
  controlsFrom,
  DEFAULT_SOAK,
  recordedControls,
  stricterThan,
  tightened,
} from './controls.ts';
import {
  type Annotations,
  type Approval,
  annotationReader,
  GATES,
  type Gate,
  holdInEffect,
  MODES,
  type Mode,
  oneOf,
  parseApproval,
  parseApprovalNote,
  parseInterval,
  parseTime,
  STRATEGIES,
  type Strategy,
} from './settings.ts';
import { parseWindow, type Window } from './window.ts';

export const DEFAULT_INTERVAL = 5 * MINUTE;

const requestedChange = z.object({ change: specChange });

export interface Policy {
  mode: Mode;
  /** False on a cluster that is only observed, where no pod but our own is ever touched. */
  mayWrite: boolean;
  /** The mode is one that the config file states, and not the catalog. */
  modeIsConfigured: boolean;
  strategy: Strategy;
  intervalMs: number;
  /** Why nothing may roll now, as a clause. */
  hold: string | null;
  /** A roll starts only while all of these are open. */
  windows: Window[];
  rollAfterMs: number;
  /** The clusters on which a digest must have been healthy for `soakMs`, as the config file writes them. */
  after: string[] | null;
  soakMs: number;
  gate: Gate | null;
  /** New content must satisfy each of these. Empty if no signature rule covers the catalog. */
  signatures: SignerChoice[];
  /** The one digest that may pass the gate. */
  approved: string | null;
  /** What `approve` noted beside it. */
  approval: Approval | null;
  /** An annotation that we can't read. We don't guess what its owner meant, so nothing rolls. */
  problem: string | null;
  /** The controls in force, which a writing pass records. */
  controls: Controls;
  /** The recorded controls that the caller obeys although its own config lacks them. */
  obeyed: string[];
  /** The recorded controls that the caller replaces with looser ones. */
  lifted: string[];
}

/** What the caller brings to a cluster's catalogs. */
export interface Governance {
  /** The most that any of them gets. */
  maxMode: Mode;
  /** The config file's entries for a catalog, of which later ones win. Absent if the caller has no config file. */
  annotationsFor?: ((namespace: string, name: string) => Annotations[]) | undefined;
  /** What the config file says about an operator. Absent if the caller has no config file. */
  operatorConfigFor?:
    | ((operator: { namespace: string; package: string; catalogs: string[] }) => OperatorConfig)
    | undefined;
  /** The config file's signature rules. */
  signatureRules?: RuleLists | undefined;
  /** The window that the config file gives the cluster itself. */
  clusterWindow?: string | undefined;
  /** Absent if the caller can't read its state namespace, which then must not be recorded. */
  stateNamespace?: string | undefined;
  /** The caller may loosen the recorded controls: the daemon or Lambda with a config file, or `--replace-controls`. */
  replacesControls?: boolean | undefined;
}

/**
 * The policy for one catalog, from its annotations, the recorded controls and the caller's config. Every command and
 * every pass asks here, so that none can forget a recorded control.
 */
export function policyInForce(
  catalog: AnyCatalog,
  caller: Governance,
  state: { controls?: Controls | undefined } | null | undefined,
  now: number,
): Policy {
  const { lock, problem } = readLock(catalog);
  const annotated = annotatedControls(catalog);
  const recorded = mergeRecords(annotated ?? undefined, state?.controls, now);
  const { controls, obeyed, lifted } = controlsInForce(catalog, caller, recorded, now);
  const v1 = isClusterCatalog(catalog);
  const maxMode = MODES.find(
    (mode) =>
      mode === caller.maxMode ||
      mode === controls.clusterMode ||
      // The catalog's owner has switched it off.
      (mode === 'ignore' && v1 && catalog.spec.availabilityMode === 'Unavailable'),
  );
  const rollsByDefault = lock !== null || (pollOf(catalog) !== undefined && !v1);
  const policy = readPolicy(catalog, controls, { maxMode: maxMode ?? 'ignore', rollsByDefault }, now);
  const unreadable =
    annotated === null && !(caller.replacesControls && caller.annotationsFor)
      ? `The annotation ${CONTROLS} can't be read. To write it again, run catalog-poller sync with --config and --replace-controls.`
      : null;
  return {
    ...policy,
    // catalogd always keeps the old content until the new is ready, so there is no strategy to choose.
    ...(v1 && { strategy: 'surge' }),
    problem: policy.problem ?? problem ?? unreadable,
    controls,
    obeyed,
    lifted,
  };
}

/** The controls that a locked catalog carries. Null if the annotation can't be read. */
export function annotatedControls({ metadata: { annotations } }: AnyCatalog): Controls | null | undefined {
  const text = FOLLOW in annotations ? annotations[CONTROLS] : undefined;
  return text === undefined ? undefined : (readJson(recordedControls, text) ?? null);
}

/** The namespace that has this catalog's state. A locked catalog says so itself. */
export function stateNamespaceOf(catalog: AnyCatalog, caller: Governance & { stateNamespace: string }): string {
  return (!caller.replacesControls && annotatedControls(catalog)?.stateNamespace) || caller.stateNamespace;
}

/** The warning for a caller whose own config lacks these recorded controls. */
export function obeysRecordedControls(obeyed: string[], { annotationsFor }: Governance): string {
  const lack = annotationsFor ? 'This config file is looser than the recorded controls' : 'No config file was given';
  const flags = annotationsFor ? '--replace-controls' : '--config and --replace-controls';
  return `${lack}, so these recorded controls apply: ${obeyed.join(', ')}. To loosen them, run sync with ${flags}.`;
}

/** Tells one approval from the next, even of the same digest. */
export function approvalKey({ approved, approval }: Policy): string {
  return `${approved} ${approval?.at ?? ''}`;
}

/** The two differ only if a write was refused, or the state was restored from a backup. */
function mergeRecords(
  annotated: Controls | undefined,
  stored: Controls | undefined,
  now: number,
): Controls | undefined {
  if (!annotated || !stored) return annotated ?? stored;
  const { approved, stateNamespace } = annotated;
  return tightened({ ...stored, approved, stateNamespace }, annotated, now);
}

function controlsInForce(
  catalog: AnyCatalog,
  { maxMode, annotationsFor, signatureRules = [], stateNamespace, replacesControls }: Governance,
  recorded: Controls | undefined,
  now: number,
): Pick<Policy, 'controls' | 'obeyed' | 'lifted'> {
  const { namespace, name, annotations } = catalog.metadata;
  const locked = FOLLOW in annotations;
  // `unpin` may restore an image of another repository, which has rules of its own.
  const images = [imageOf(catalog), readJson(requestedChange, annotations[REQUEST] ?? '')?.change.image];
  const signatures = strictestChoices(images.map((image) => choiceOf(rulesCovering(signatureRules, image))));
  const configured = annotationsFor && { ...controlsFrom(maxMode, annotationsFor(namespace, name)), signatures };
  const own = { stateNamespace: locked ? (stateNamespace ?? recorded?.stateNamespace) : undefined };
  const given = compact({ ...(configured ?? recorded), ...own });
  if (!recorded) return { controls: given, obeyed: [], lifted: [] };
  if (replacesControls) return { controls: given, obeyed: [], lifted: stricterThan(recorded, given, now) };
  const strict = tightened(recorded, given, now);
  return {
    controls: locked ? strict : compact({ ...strict, ...own }),
    obeyed: stricterThan(recorded, compact({ ...configured, ...own }), now),
    lifted: [],
  };
}

/** The catalog's own annotations win over the controls, except that every hold counts. */
function readPolicy(
  catalog: AnyCatalog,
  controls: Controls,
  { maxMode, rollsByDefault }: { maxMode: Mode; rollsByDefault: boolean },
  now: number,
): Omit<Policy, 'controls' | 'obeyed' | 'lifted'> {
  const { annotations } = catalog.metadata;
  const { read, parsed, problems } = annotationReader(annotations);
  const holds = [{ reason: read('hold', String), until: read('hold-until', parseTime) }, ...(controls.holds ?? [])];
  const ownMode = read('mode', oneOf(MODES));
  const asked = ownMode ?? controls.mode ?? (rollsByDefault && problems.length === 0 ? 'roll' : 'observe');
  const approved = read('approved', parseApproval) ?? controls.approved ?? null;
  const noted = read('approval', parseApprovalNote);
  const { after, soakMs = DEFAULT_SOAK } = controls;
  const intervalMs =
    read('interval', parseInterval) ??
    parsed('controls', controls.interval, parseInterval) ??
    Math.min(readDuration(pollOf(catalog)?.interval ?? '') ?? DEFAULT_INTERVAL, DEFAULT_INTERVAL);
  const ownWindow = read('window', parseWindow);
  return {
    mode: MODES.indexOf(asked) <= MODES.indexOf(maxMode) ? asked : maxMode,
    mayWrite: maxMode === 'roll',
    modeIsConfigured: ownMode === undefined && controls.mode !== undefined,
    strategy: read('strategy', oneOf(STRATEGIES)) ?? controls.strategy ?? 'surge',
    // A check during the soak learns when the soak ends.
    intervalMs: Math.max(MINUTE, after ? Math.min(intervalMs, soakMs) : intervalMs),
    hold: holds.map((hold) => holdInEffect('it', hold, now)).find(Boolean) ?? null,
    windows: ownWindow
      ? [ownWindow]
      : (controls.windows ?? []).flatMap((text) => parsed('controls', text, parseWindow) ?? []),
    rollAfterMs: read('roll-after', parseDelay) ?? controls.rollAfterMs ?? 0,
    after: after?.filter((name) => !after.some((pattern) => pattern !== name && globMatches(pattern, name))) ?? null,
    soakMs,
    gate: read('gate', oneOf(GATES)) ?? controls.gate ?? null,
    signatures: controls.signatures ?? [],
    approved,
    approval: noted?.digest === approved ? noted : null,
    problem: problems[0] ?? null,
  };
}

/** The text that a locked catalog's annotation should have, if it has another. Null removes the annotation. */
export function controlsToAnnotate(catalog: AnyCatalog, policy: Policy, byCommand: boolean): string | null | undefined {
  const present = annotatedControls(catalog);
  if (!readLock(catalog).lock || isDeepStrictEqual(present === undefined ? {} : present, policy.controls))
    return undefined;
  // Only a caller that may replace an unreadable annotation has no problem with it.
  if (present === null && policy.problem) return undefined;
  // A poller that only observes changes no catalog, unless the annotation is all that would stop another caller's roll.
  const needed = policy.mayWrite && (policy.mode === 'roll' || policy.modeIsConfigured);
  if (!needed && !byCommand && present === undefined) return undefined;
  return Object.keys(policy.controls).length > 0 ? JSON.stringify(policy.controls) : null;
}
