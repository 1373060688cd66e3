import * as z from 'zod';
import { compareVersions, parseVersion } from '../catalog/version.ts';
import { compact, controlsFrom, recordedControls, stricterThan, tightened } from '../policy/controls.ts';
import { ANNOTATION_PREFIX, type Annotations, type Mode, UPGRADES } from '../policy/settings.ts';

/**
 * What a config file says about one operator. These controls are recorded, so that a caller with another file must obey
 * them too.
 */
export const recordedOperatorControls = recordedControls
  .pick({ clusterMode: true, windows: true, after: true, soakMs: true, holds: true })
  .extend({
    /** With `auto`, the poller approves the operator's plans when the controls allow it. */
    upgrade: z.enum(UPGRADES).optional(),
    /** The highest version to approve. */
    upTo: z.string().optional(),
  });

export type OperatorControls = z.infer<typeof recordedOperatorControls>;

/** The parts of a config file that bear on one operator, written as annotations. The config's schema has checked them. */
export interface OperatorConfig {
  clusterWindow: string | undefined;
  /** The entries for the operator's catalog. The operator takes its `after` and `soak` from them. */
  catalog: Annotations[];
  /** The entries for the operator itself. Later ones win. */
  own: Annotations[];
}

export function operatorControlsFrom(mode: Mode, { clusterWindow, catalog, own }: OperatorConfig): OperatorControls {
  const { after, soakMs } = controlsFrom(mode, catalog);
  const { clusterMode, windows = [], holds } = controlsFrom(mode, own);
  const upTo = own.map((entry) => entry[`${ANNOTATION_PREFIX}up-to`]).findLast(Boolean);
  const upgrade = own
    .map((entry) => upgradeBy(entry[`${ANNOTATION_PREFIX}upgrade`], entry[`${ANNOTATION_PREFIX}up-to`]))
    .findLast(Boolean);
  const allWindows = [...new Set([...(clusterWindow ? [clusterWindow] : []), ...windows])];
  return compact({ clusterMode, windows: allWindows, after, soakMs, holds, upgrade, upTo });
}

/** Works out the `upgrade` setting. To set `up-to` implies `auto`, unless `upgrade` is set to `manual` too. */
export function upgradeBy(upgrade: string | undefined, upTo: string | undefined): OperatorControls['upgrade'] {
  return UPGRADES.find((one) => one === upgrade) ?? (upTo === undefined ? undefined : 'auto');
}

/**
 * Replaces the recorded controls with the given ones. If the config file has dropped an opt-in, `manual` is recorded,
 * so that a caller with an older file can't opt the operator in again.
 */
export function replacedForOperator(recorded: OperatorControls, given: OperatorControls): OperatorControls {
  return recorded.upgrade && !given.upgrade ? { ...given, upgrade: 'manual' } : given;
}

/** Merges the recorded controls with the given ones, and keeps the stricter value of each. */
export function tightenedForOperator(
  recorded: OperatorControls,
  given: OperatorControls,
  now: number,
): OperatorControls {
  const { clusterMode, windows, after, soakMs, holds } = tightened(recorded, given, now);
  const { upgrade } = recorded.upgrade === 'manual' ? recorded : replacedForOperator(recorded, given);
  const upTo = recorded.upTo && (!given.upTo || isAbove(given.upTo, recorded.upTo)) ? recorded.upTo : given.upTo;
  return compact({ clusterMode, windows, after, soakMs, holds, upgrade, upTo });
}

/** Names each recorded control that `given` lacks or weakens, as the config file would write it. */
export function stricterForOperator(recorded: OperatorControls, given: OperatorControls, now: number): string[] {
  const { upgrade, upTo } = tightenedForOperator(recorded, given, now);
  return [
    ...stricterThan(recorded, given, now),
    ...(upgrade === 'manual' && given.upgrade === 'auto' ? ['upgrade manual'] : []),
    ...(upTo === given.upTo ? [] : [`upTo ${upTo}`]),
  ];
}

/** Whether `version` is above `highest`. The answer is yes if either can't be parsed, so that nothing is approved. */
export function isAbove(version: string, highest: string): boolean {
  const [ours, limit] = [parseVersion(version), parseVersion(highest)];
  return !ours || !limit || compareVersions(ours, limit) > 0;
}
