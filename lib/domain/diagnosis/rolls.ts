import { HOUR, SECOND } from '../../base/time.ts';
import { isDigest } from '../image/digest.ts';
import { ownerOf } from '../olm/owners.ts';
import { PINNED } from '../olm/pin.ts';
import { Commands, isObjectName } from './commands.ts';
import { quoteObject } from './finding.ts';
import type { Of } from './objects.ts';
import { isLocked } from './polling.ts';
import type { ObjectSnapshot } from './snapshot.ts';

type Catalog = Of<'CatalogSource'>;

/** A change of what a catalog serves, from the poller's record. */
export interface PastRoll {
  catalog: Catalog;
  from: string;
  to: string;
  at: string;
}

/**
 * The poller's record and the API server use different clocks, so an upgrade may seem to begin this long before its
 * roll.
 */
const SKEW = 5 * SECOND;
/**
 * OLM upgrades as soon as it can. An upgrade that begins later than this after a roll had another trigger, such as a
 * change of channel.
 */
const UPGRADE_TIME = HOUR;

export function catalogOf(snapshot: ObjectSnapshot, { spec }: Of<'Subscription'>): Catalog | undefined {
  const named = [spec.sourceNamespace, spec.source].every(isObjectName);
  return named ? snapshot.get('CatalogSource', spec.sourceNamespace, spec.source) : undefined;
}

/** The recorded rolls of the Subscription's catalog, oldest first. */
export function rollsOf(snapshot: ObjectSnapshot, subscription: Of<'Subscription'>): PastRoll[] {
  const catalog = catalogOf(snapshot, subscription);
  if (!catalog) return [];
  const stretches = snapshot.served(catalog);
  return stretches.flatMap(({ digest: to, from: at }, index) => {
    const before = stretches[index - 1];
    const known = before && isDigest(before.digest) && before.digest !== to;
    return known ? { catalog, from: before.digest, to, at } : [];
  });
}

/** The roll that set off an upgrade which began at this time. */
export function rollBehind(rolls: PastRoll[], began: string): PastRoll | undefined {
  const lead = ({ at }: PastRoll): number => Date.parse(began) - Date.parse(at);
  return rolls.findLast((roll) => lead(roll) >= -SKEW && lead(roll) < UPGRADE_TIME);
}

export function quoteRoll({ catalog, from, to, at }: PastRoll, ...words: string[]): string {
  return quoteObject(catalog, `it rolled from ${from} to ${to} at ${at}`, ...words);
}

/** Whether `pin` would accept the catalog, and no other controller would revert the pin. */
export function canPin(catalog: Catalog): boolean {
  const owner = ownerOf(catalog, 'image');
  return !owner || (owner.gitOps && isLocked(catalog));
}

/**
 * The commands that pin the catalog to its digest before the roll. The pin is needed even after a rollback, because the
 * catalog would otherwise follow its tag again.
 */
export function pinBack(snapshot: ObjectSnapshot, { catalog, from }: PastRoll, reason: string): string[] {
  const run = new Commands(snapshot.aim, catalog.metadata.namespace);
  return [run.poller(['pin', catalogPathOf(catalog), '--to', from, '--reason', reason]), reconnected(run, catalog)];
}

/**
 * The commands that make the catalog serve the fixed image, whose digest the user puts in $FIXED. Only a locked catalog
 * can be sent to a digest. Any other catalog follows its tag.
 */
export function serveFixed(snapshot: ObjectSnapshot, catalog: Catalog, reason: string): string[] {
  const run = new Commands(snapshot.aim, catalog.metadata.namespace);
  const path = catalogPathOf(catalog);
  const unpin = PINNED in catalog.metadata.annotations ? [run.poller(['unpin', path])] : [];
  const approve = run.poller(['approve', path, '--now', '--reason', reason], `"\${FIXED:?}"`);
  const steps = isLocked(catalog) ? [approve, ...unpin, run.poller(['sync', path])] : unpin;
  return [...steps, reconnected(run, catalog)];
}

export function catalogPathOf({ metadata }: Catalog): string {
  return `${metadata.namespace}/${metadata.name}`;
}

/**
 * A command that waits until OLM has reconnected to the catalog. Until then, OLM resolves from its cache of the old
 * content.
 */
function reconnected(run: Commands, { metadata }: Catalog): string {
  return run.waitFor(`catalogsource/${metadata.name}`, 'connectionState.lastObservedState', 'READY');
}
