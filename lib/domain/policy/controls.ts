import * as z from 'zod';
import { formatDuration, HOUR, parseDelay } from '../../base/time.ts';
import { describeChoice, impliesChoice, strictestChoices } from '../signatures/rules.ts';
import { ANNOTATION_PREFIX, type Annotations, GATES, type Hold, holdInEffect, MODES, STRATEGIES } from './settings.ts';

/** The annotation in which a locked catalog's controls are recorded. */
export const CONTROLS = 'catalog-poller/controls';

export const DEFAULT_SOAK = HOUR;

/**
 * The controls that a config file sets for one catalog. They are recorded on the cluster, so that a command or poller
 * that runs with another config file must obey them too.
 */
export const recordedControls = z.strictObject({
  /** The cluster's mode. No catalog's mode can be looser than this. Absent if the cluster's mode is `roll`. */
  clusterMode: z.enum(MODES).optional(),
  /** The mode that the file gives this catalog. */
  mode: z.enum(MODES).optional(),
  /** With `manual`, new content needs an approval. With `impact`, it needs an approval unless its impact is safe. */
  gate: z.enum(GATES).optional(),
  /**
   * A roll starts only while all of these windows are open. There are several only if callers' config files disagree.
   */
  windows: z.array(z.string()).optional(),
  /** The delay: how long new content must have been known before it is rolled. */
  rollAfterMs: z.number().optional(),
  /** The upstream clusters: the patterns in `after`, and the cluster names that those patterns matched. */
  after: z.array(z.string()).optional(),
  /** How long a release must have been healthy on the upstream clusters. */
  soakMs: z.number().optional(),
  /** New content needs a signature by one signer of each list. There are several lists only if callers' files disagree. */
  signatures: z.array(z.array(z.string()).min(1)).optional(),
  /**
   * Only a pin can roll while one of these holds lasts. A hold with no `until` lasts until the config file drops it.
   */
  holds: z.array(z.strictObject({ reason: z.string().optional(), until: z.string().optional() })).optional(),
  /** The digest that the file approves. */
  approved: z.string().optional(),
  /** The namespace that has the catalog's state and the cluster's hold. Only a locked catalog records it. */
  stateNamespace: z.string().optional(),
  /**
   * How pods are replaced. This is not a restriction. The strategy is recorded so that a caller with no config file
   * rolls in the same way.
   */
  strategy: z.enum(STRATEGIES).optional(),
  /**
   * How often the catalog is checked, as the config file writes it. The interval is recorded so that a caller with no
   * config file uses it too.
   */
  interval: z.string().optional(),
});

export type Controls = z.infer<typeof recordedControls>;

/**
 * Merges the config file's entries for one catalog. Later entries win. The config's schema has already validated the
 * values.
 */
export function controlsFrom(clusterMode: Controls['clusterMode'], entries: Annotations[]): Controls {
  const merged: Annotations = Object.assign({}, ...entries);
  const get = (key: string, source = merged): string | undefined => source[ANNOTATION_PREFIX + key];
  const [window, rollAfter, soak] = [get('window'), get('roll-after'), get('soak')];
  const after = get('after')?.split(',').filter(Boolean) ?? [];
  return compact({
    clusterMode: clusterMode === 'roll' ? undefined : clusterMode,
    mode: MODES.find((mode) => mode === get('mode')),
    gate: GATES.find((gate) => gate === get('gate')),
    windows: window ? [window] : [],
    rollAfterMs: (rollAfter && parseDelay(rollAfter)) || undefined,
    after,
    soakMs: after.length === 0 ? undefined : soak ? parseDelay(soak) : DEFAULT_SOAK,
    // Each entry's hold is kept separately. If they were merged, the end time of one hold would lift another.
    holds: entries
      .toReversed()
      .map((entry) => compact({ reason: get('hold', entry), until: get('hold-until', entry) }))
      .filter((hold) => Object.keys(hold).length > 0),
    approved: get('approved'),
    strategy: STRATEGIES.find((strategy) => strategy === get('strategy')),
    interval: get('interval'),
  });
}

/**
 * Returns the stricter value of each control. For the approval and the state namespace, where neither value is
 * stricter, the recorded one stays. The strategy and the interval come from `given`.
 */
export function tightened(recorded: Controls, given: Controls, now: number): Controls {
  const union = <T>(ours: T[] = [], theirs: T[] = []): T[] => [...new Set([...ours, ...theirs])];
  const longer = (a: number | undefined, b: number | undefined): number | undefined =>
    a === undefined || b === undefined ? (a ?? b) : Math.max(a, b);
  return compact({
    clusterMode: MODES.find((mode) => mode === recorded.clusterMode || mode === given.clusterMode),
    // The mode `roll` opts a catalog in, so a recorded `roll` is dropped unless `given` has it too.
    mode: MODES.find((mode) => mode === given.mode || (mode === recorded.mode && mode !== 'roll')),
    gate: GATES.find((gate) => gate === recorded.gate || gate === given.gate),
    windows: union(recorded.windows, given.windows),
    rollAfterMs: longer(recorded.rollAfterMs, given.rollAfterMs),
    after: union(recorded.after, given.after),
    soakMs: longer(recorded.soakMs, given.soakMs),
    signatures: strictestChoices([...(recorded.signatures ?? []), ...(given.signatures ?? [])]),
    holds: [...(given.holds ?? []), ...holdsMissingFrom(given, recorded, now)],
    approved: recorded.approved,
    stateNamespace: recorded.stateNamespace ?? given.stateNamespace,
    strategy: given.strategy,
    interval: given.interval,
  });
}

/** Names each recorded control that `given` lacks or weakens, as the config file would write it. */
export function stricterThan(recorded: Controls, given: Controls, now: number): string[] {
  const strict = tightened(recorded, given, now);
  const missing = (key: 'windows' | 'after'): string[] =>
    recorded[key]?.filter((one) => !given[key]?.includes(one)) ?? [];
  const differs = (key: keyof Controls): boolean => strict[key] !== given[key];
  return [
    differs('clusterMode') && `the cluster's mode ${strict.clusterMode}`,
    differs('mode') && `mode ${strict.mode}`,
    differs('gate') && `gate ${strict.gate}`,
    ...missing('windows').map((window) => `window "${window}"`),
    differs('rollAfterMs') && `rollAfter ${formatDuration(strict.rollAfterMs ?? 0)}`,
    missing('after').length > 0 && `after ${missing('after').join(' and ')}`,
    differs('soakMs') && `soak ${formatDuration(strict.soakMs ?? 0)}`,
    ...(recorded.signatures ?? [])
      .filter((choice) => !given.signatures?.some((other) => impliesChoice(other, choice)))
      .map((choice) => `a signature by ${describeChoice(choice)}`),
    ...holdsMissingFrom(given, recorded, now).map(({ reason }) => `a hold${reason ? ` (${reason})` : ''}`),
    given.approved !== undefined && differs('approved') && `no approval of ${given.approved}`,
    given.stateNamespace !== undefined && differs('stateNamespace') && `state namespace ${strict.stateNamespace}`,
  ].filter((text) => typeof text === 'string');
}

function holdsMissingFrom(given: Controls, recorded: Controls, now: number): Hold[] {
  const isGiven = (hold: Hold): boolean =>
    given.holds?.some(({ reason, until }) => reason === hold.reason && until === hold.until) ?? false;
  return recorded.holds?.filter((hold) => !isGiven(hold) && holdInEffect('', hold, now)) ?? [];
}

/** Removes undefined fields and empty lists, so that controls still compare as equal after they have been stored. */
export function compact<T extends object>(value: T): T {
  const isSet = (field: unknown): boolean => field !== undefined && !(Array.isArray(field) && field.length === 0);
  return Object.fromEntries(Object.entries(value).filter(([, field]) => isSet(field))) as T;
}
