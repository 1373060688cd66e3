import type { KubeApi } from '../../adapters/kube/api.ts';
import { ServedStore, servedName } from '../../adapters/kube/served-store.ts';
import { StateStore, stateName } from '../../adapters/kube/state-store.ts';
import { identityOf } from '../../domain/olm/catalog.ts';
import { type EpisodeRecord, episodeRecord, episodeRecords, type Subject } from '../../domain/record/records.ts';
import { pinEpisode } from '../../domain/state/roll-events.ts';
import type { Stretch } from '../../domain/state/served.ts';
import type { Scope } from '../../reconcile/context.ts';
import { listInventory, namespacesOf } from '../../reconcile/list-cluster.ts';

export interface History {
  /** The episodes of the catalogs in scope, oldest first. */
  episodes: EpisodeRecord[];
  /** How many catalogs are in scope, with or without episodes. */
  catalogs: number;
  /** The names of the ConfigMaps (state, or records of what served) that are corrupt or come from a newer release. */
  unreadable: string[];
}

export async function readHistory(
  cluster: string,
  api: KubeApi,
  scope: Scope,
  stateNamespace: string,
): Promise<History> {
  const store = new StateStore(api, stateNamespace);
  const inScope = ({ kind, name }: { kind: string; name: string }): boolean =>
    (scope.kind ?? kind) === kind && (scope.includes?.(name) ?? true);
  const namespaces = namespacesOf(scope);
  // Ignore a failure to list some catalogs, because episodes are read from the state and not from the catalogs.
  const { sources, clusterCatalogs } = await listInventory(api, scope, () => undefined);
  const stored = (await Promise.all(namespaces.map((namespace) => store.list(namespace)))).flat();
  const episodes = stored
    .flatMap(({ state }) => (state && inScope(state.catalog) ? state : []))
    .flatMap((state) => {
      const { kind, namespace, name } = state.catalog;
      return episodeRecords({ cluster, kind, namespace, name }, state);
    });
  const selected = [...sources, ...clusterCatalogs].map(identityOf);
  const names = new Set([...selected.map(stateName), ...selected.map(servedName)]);
  const servedStore = new ServedStore(api, stateNamespace);
  const served = (await Promise.all(namespaces.map((namespace) => servedStore.list(namespace))))
    .flat()
    .filter(({ name }) => names.has(name));
  const keyOf = (one: EpisodeRecord): string => `${stateName(one)} ${one.closedAt} ${one.registryDigest}`;
  const listed = new Set(episodes.filter(({ trigger }) => trigger === 'pin').map(keyOf));
  const pins = served.flatMap(({ record }) => {
    if (!record) return [];
    const { kind, namespace, name } = record.catalog;
    return pinsIn({ cluster, kind, namespace, name }, record.stretches).filter((pin) => !listed.has(keyOf(pin)));
  });
  return {
    episodes: [...episodes, ...pins].sort((a, b) => Date.parse(a.openedAt) - Date.parse(b.openedAt)),
    catalogs: selected.length,
    unreadable: [
      ...stored.filter(({ state, name }) => !state && names.has(name)),
      ...served.filter(({ record }) => !record),
    ].map(({ name }) => name),
  };
}

/**
 * Returns an episode for each pin in the record of what served. That record goes back further than the state's events.
 */
function pinsIn(subject: Subject, stretches: Stretch[]): EpisodeRecord[] {
  return stretches.flatMap((stretch, index) => {
    const before = stretches[index - 1];
    return stretch.cause === 'pin' && before ? episodeRecord(subject, pinEpisode(stretch, before.digest)) : [];
  });
}
