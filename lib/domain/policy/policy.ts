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
  /**
   * False if the whole cluster is only observed or ignored. The poller then touches no pods but those it started
   * itself.
   */
  mayWrite: boolean;
  /** True if the catalog's mode comes from the config file, and not from the catalog's own annotation. */
  modeIsConfigured: boolean;
  strategy: Strategy;
  intervalMs: number;
  /** A clause that describes the hold on the catalog. Null if there is no hold. */
  hold: string | null;
  /** A roll starts only while all of these windows are open. */
  windows: Window[];
  rollAfterMs: number;
  /** The upstream clusters, as the config file writes them. They must prove a release for `soakMs` first. */
  after: string[] | null;
  soakMs: number;
  gate: Gate | null;
  /** New content must be signed by one signer of each choice. Empty if no signature rule covers the catalog. */
  signatures: SignerChoice[];
  /** The one digest that may pass the gate. */
  approved: string | null;
  /** What `approve` recorded with that digest, such as who approved it and why. */
  approval: Approval | null;
  /**
   * A sentence about an annotation that can't be read. While this is set nothing rolls, because we don't guess what was
   * meant.
   */
  problem: string | null;
  /** The controls in force. A pass that may write records them. */
  controls: Controls;
  /** The recorded controls that the caller obeys although its own config lacks them. */
  obeyed: string[];
  /** The recorded controls that the caller replaces with looser ones. */
  lifted: string[];
}

/** The settings that the caller (a command, the daemon or Lambda) applies to a cluster's catalogs. */
export interface Governance {
  /** The loosest mode that any catalog of the cluster may have. */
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
  /** Absent if the caller can't read its state namespace. That namespace must then not be recorded in the controls. */
  stateNamespace?: string | undefined;
  /**
   * True if the caller may loosen the recorded controls. That is the daemon or Lambda with a config file, or a command
   * with `--replace-controls`.
   */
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
      // The catalog's owner has switched the catalog off.
      (mode === 'ignore' && v1 && catalog.spec.availabilityMode === 'Unavailable'),
  );
  const rollsByDefault = lock !== null || (pollOf(catalog) !== undefined && !v1);
  const policy = readPolicy(catalog, controls, { maxMode: maxMode ?? 'ignore', rollsByDefault }, now);
  const unreadable =
    annotated === null && !(caller.replacesControls && caller.annotationsFor)
      ? `The annotation ${CONTROLS} can't be read. To write it again, run \`catalog-poller sync --replace-controls\` with your config file as --config.`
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

/**
 * Reads the controls in a locked catalog's annotation. Returns undefined if there are none, and null if they can't be
 * read.
 */
export function annotatedControls({ metadata: { annotations } }: AnyCatalog): Controls | null | undefined {
  const text = FOLLOW in annotations ? annotations[CONTROLS] : undefined;
  return text === undefined ? undefined : (readJson(recordedControls, text) ?? null);
}

/**
 * Returns the namespace that holds this catalog's state. A locked catalog records that namespace in its controls
 * annotation.
 */
export function stateNamespaceOf(catalog: AnyCatalog, caller: Governance & { stateNamespace: string }): string {
  return (!caller.replacesControls && annotatedControls(catalog)?.stateNamespace) || caller.stateNamespace;
}

/** The warning for a caller whose own config lacks these recorded controls. */
export function obeysRecordedControls(obeyed: string[], { annotationsFor }: Governance): string {
  const lack = annotationsFor ? 'This config file is looser than the recorded controls' : 'No config file was given';
  const flags = annotationsFor ? '--replace-controls' : '--config and --replace-controls';
  return `${lack}, so these recorded controls apply: ${obeyed.join(', ')}. To loosen them, run sync with ${flags}.`;
}

/** Returns an id for the current approval. Approving the same digest again gives a new id. */
export function approvalKey({ approved, approval }: Policy): string {
  return `${approved} ${approval?.at ?? ''}`;
}

/**
 * Merges the controls in the annotation with those in the state. The two differ only if a write was refused, or if the
 * state was restored from a backup.
 */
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
  // Include the image that a command has requested, because `unpin` may restore another repository, which has its own
  // signature rules.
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

/**
 * Builds the policy. The catalog's own annotations win over the config's controls, except that the holds of both apply.
 */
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
    // Check at least once in each soak, because a check during the soak learns when the soak will end.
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

/**
 * Returns the new text for a locked catalog's controls annotation. Null means to remove the annotation, and undefined
 * means to leave it alone.
 */
export function controlsToAnnotate(catalog: AnyCatalog, policy: Policy, byCommand: boolean): string | null | undefined {
  const present = annotatedControls(catalog);
  if (!readLock(catalog).lock || isDeepStrictEqual(present === undefined ? {} : present, policy.controls))
    return undefined;
  // Leave an unreadable annotation alone unless the caller may replace it, in which case `problem` is not set for it.
  if (present === null && policy.problem) return undefined;
  // A poller that only observes a catalog doesn't add the annotation. The exception is a mode that the config file
  // gives the catalog, because only the annotation would stop another caller from rolling it.
  const needed = policy.mayWrite && (policy.mode === 'roll' || policy.modeIsConfigured);
  if (!needed && !byCommand && present === undefined) return undefined;
  return Object.keys(policy.controls).length > 0 ? JSON.stringify(policy.controls) : null;
}
