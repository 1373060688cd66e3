import { groupsOf } from '../../../base/lists.ts';
import { argumentFor } from '../../../domain/olm/catalog.ts';
import type { CatalogRelease } from '../../../domain/release/catalog-release.ts';
import type { PlanRelease } from '../../../domain/release/plan-release.ts';
import type { ClusterView } from '../board.ts';
import { digestOn, type Row } from './rows.ts';
import { areOperatorsStale } from './standing.ts';

/** A release that waits on one cluster. */
export type Waiting = { cluster: ClusterView; stale: boolean } & (
  | { kind: 'catalog'; release: CatalogRelease; row: Row }
  /** `catalogs` has the rows of the catalogs that the plan's CSVs come from. */
  | { kind: 'plan'; release: PlanRelease; catalogs: Row[] }
);

/** The clusters on which the same release waits for the same things. A person decides on them together. */
export type Decision = [Waiting, ...Waiting[]];

export function waitingIn(clusters: ClusterView[], rows: Row[], now: number): Waiting[] {
  const byCluster = new Map(groupsOf(rows, ({ cluster }) => cluster).map((group) => [group[0].cluster, group]));
  return clusters.flatMap((cluster): Waiting[] => {
    const own = byCluster.get(cluster.name) ?? [];
    const stale = areOperatorsStale(cluster, 'Subscription', now);
    return [
      ...own.flatMap((row) =>
        row.release ? { kind: 'catalog' as const, cluster, stale: row.stale, release: row.release, row } : [],
      ),
      ...cluster.plans.map((release) => {
        const catalogs = own.filter((row) => release.catalogs.includes(argumentFor(row)));
        return { kind: 'plan' as const, cluster, stale, release, catalogs };
      }),
    ];
  });
}

/** Groups the waiting releases into decisions. Decisions with new harm come first. */
export function decisionsOn(waiting: Waiting[]): Decision[] {
  const harms = ([{ release }]: Decision): number => Number(release.changes[0]?.harm === 'new');
  return groupsOf(waiting, likenessOf).sort((a, b) => harms(b) - harms(a));
}

/**
 * Counts the releases. One digest, or one set of versions, counts once, even if it changes different things on
 * different clusters.
 */
export function releasesAmong(decisions: Decision[]): number {
  const keyOf = ([one]: Decision): string =>
    one.kind === 'catalog'
      ? one.release.digest
      : `${one.release.changes.map((change) => `${change.package} ${change.to}`).sort()}`;
  return new Set(decisions.map(keyOf)).size;
}

function likenessOf(one: Waiting): string {
  if (one.kind === 'plan') {
    const { name: _name, ...release } = one.release;
    return JSON.stringify([one.stale, release, one.catalogs.map(({ detail }) => detail?.serving?.signer)]);
  }
  const { row } = one;
  const { registryDigest, rollsAt, mode } = row.record ?? {};
  return JSON.stringify([one.stale, one.release, argumentFor(row), digestOn(row), registryDigest, rollsAt, mode]);
}
