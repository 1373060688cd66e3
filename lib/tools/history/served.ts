import type { KubeApi } from '../../adapters/kube/api.ts';
import { ServedStore, servedName } from '../../adapters/kube/served-store.ts';
import { StateStore, stateName } from '../../adapters/kube/state-store.ts';
import type { UpgradeEvidence } from '../../domain/evidence/upgrade.ts';
import { digestHealth } from '../../domain/health/blame.ts';
import { identityOf } from '../../domain/olm/catalog.ts';
import type { Subject } from '../../domain/record/records.ts';
import type { HealthState } from '../../domain/state/health-state.ts';
import { type Stretch, withLastHealth } from '../../domain/state/served.ts';
import type { Scope } from '../../reconcile/context.ts';
import { listInventory, namespacesOf } from '../../reconcile/list-cluster.ts';

export interface ServedItem extends Subject {
  digest: string;
  from: string;
  /** Null if the digest is still serving. */
  until: string | null;
  cause: string;
  by: string | null;
  reason: string | null;
  /**
   * The digest's health. It is `failed` only if the digest brought a version that failed, or if the catalog's server
   * failed.
   */
  health: string | null;
  /** For a promoted digest, the upstream clusters' evidence for each upgrade that it caused. Otherwise null. */
  evidence: UpgradeEvidence[] | null;
  /** The key or the identity whose signature was verified. Null if none was. */
  signer: string | null;
}

export interface ServedHistory {
  /** Every catalog in scope that exists or has a record. Its items are oldest first. */
  catalogs: { subject: Subject; items: ServedItem[]; deleted: boolean }[];
  /** Records that are corrupt, or from a newer release. */
  unreadable: string[];
}

export async function readServed(
  cluster: string,
  api: KubeApi,
  scope: Scope,
  stateNamespace: string,
): Promise<ServedHistory> {
  const store = new ServedStore(api, stateNamespace);
  const inScope = ({ kind, name }: { kind: string; name: string }): boolean =>
    (scope.kind ?? kind) === kind && (scope.includes?.(name) ?? true);
  let partial = false;
  const { sources, clusterCatalogs } = await listInventory(api, scope, () => {
    partial = true;
  });
  const identities = [...sources, ...clusterCatalogs].map(identityOf);
  const listed = new Map(identities.map((identity) => [servedName(identity), identity]));
  const stored = (await Promise.all(namespacesOf(scope).map((namespace) => store.list(namespace)))).flat();
  const states = await Promise.all(namespacesOf(scope).map((one) => new StateStore(api, stateNamespace).list(one)));
  const latest = new Map(states.flat().map(({ name, state }) => [name, state?.health]));
  const filed = new Set(stored.map(({ name }) => name));
  const records = [
    ...stored.flatMap(({ record }) => (record && inScope(record.catalog) ? record : [])),
    ...[...listed].flatMap(([name, catalog]) => (filed.has(name) ? [] : { catalog, stretches: [] })),
  ];
  return {
    catalogs: records.map(({ catalog: { kind, namespace, name }, stretches }) => {
      const subject = { cluster, kind, namespace, name };
      const deleted = !listed.has(servedName(subject)) && !(partial && kind === 'ClusterCatalog');
      return { subject, items: itemsOf(subject, stretches, latest.get(stateName(subject))), deleted };
    }),
    // If a catalog is deleted and its record is unreadable, only the ConfigMap's name says which catalog the record was
    // for.
    unreadable: stored
      .filter(({ record }) => !record)
      .map(({ name }) => name)
      .filter((name) => listed.has(name) || inScope(catalogNamedBy(name))),
  };
}

function catalogNamedBy(record: string): { kind: string; name: string } {
  const kind = record.startsWith('served.clustercatalog.') ? 'ClusterCatalog' : 'CatalogSource';
  return { kind, name: record.replace(/^served\.(clustercatalog|[^.]+\.[^.]+)\./, '') };
}

/** Whether the digest served at some moment from `start` to `end`. The moment of a roll belongs to the new digest. */
export function servedWithin({ from, until }: Pick<ServedItem, 'from' | 'until'>, start: number, end: number): boolean {
  return Date.parse(from) <= end && (until === null || Date.parse(until) > start);
}

function itemsOf(subject: Subject, stretches: Stretch[], latest: HealthState | undefined): ServedItem[] {
  const judged = stretches.findLastIndex(({ digest }) => digest === latest?.digest);
  return withLastHealth(stretches, latest).map(
    ({ digest, from, until, cause, by, reason, health, evidence, signer }, index) => ({
      ...subject,
      digest,
      from,
      until: until ?? stretches[index + 1]?.from ?? null,
      cause,
      by,
      reason,
      health: health ?? (index === judged && latest ? digestHealth(latest) : null),
      evidence: evidence ?? null,
      signer: signer ?? null,
    }),
  );
}
