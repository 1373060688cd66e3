import { sortPods } from '../cluster/catalog-pods.ts';
import { identityOf, policyOf } from '../cluster/catalog-source.ts';
import { listCatalogPods, listCatalogs } from '../cluster/catalogs.ts';
import { Nodes } from '../cluster/nodes.ts';
import { PullSecrets } from '../cluster/pull-secrets.ts';
import { StateStore, type Stored, stateName } from '../cluster/state-store.ts';
import { asPollerError, type PollerError } from '../errors.ts';
import { Lookups } from '../registry/lookups.ts';
import {
  type CatalogRecord,
  type ClusterRecord,
  type EpisodeRecord,
  episodeRecord,
  type Subject,
} from '../report/records.ts';
import { hasOurPods } from '../roll/next-step.ts';
import { RollSlots } from '../roll/slots.ts';
import { CatalogRun } from './catalog-run.ts';
import type { Adapters, Pass, PassOptions, View } from './context.ts';
import { Memory } from './memory.ts';
import { pruneStates } from './prune.ts';
import { namespacesOf } from './scope.ts';

export interface PassResult {
  cluster: ClusterRecord;
  /** One for each catalog that was due. */
  records: CatalogRecord[];
  /** Every catalog in scope, due or not, with its episodes, oldest first. */
  catalogs: (Subject & { episodes: EpisodeRecord[] })[];
}

/** One pass over one cluster. It never throws: a cluster that can't be read is a result too. */
export async function runPass(adapters: Adapters, options: PassOptions): Promise<PassResult> {
  const { cluster, api, clock, report } = adapters;
  const startedAt = clock.now();
  const finish = (records: CatalogRecord[], catalogs: PassResult['catalogs'], error?: PollerError): PassResult => {
    const summary: ClusterRecord = {
      event: 'cluster.checked',
      cluster,
      ok: !error,
      reason: error?.code ?? null,
      message: error?.message ?? `Checked ${records.length} of ${catalogs.length} catalogs.`,
      trigger: options.trigger,
      catalogs: catalogs.length,
      checked: records.length,
      durationMs: clock.now() - startedAt,
    };
    report(summary);
    return { cluster: summary, records, catalogs };
  };

  // Held back until the lists succeed: beside the error that ends a pass, a warning is noise.
  const warnings = new Set<string>();
  let listed = false;
  const warn = (message: string): void => {
    if (listed && !warnings.has(message)) report({ event: 'warning', cluster, message });
    warnings.add(message);
  };
  const store = new StateStore(api, options.stateNamespace);
  const memory = new Memory(store, warn);

  try {
    const parts = await Promise.all(namespacesOf(options.scope).map((namespace) => list(adapters, memory, namespace)));
    listed = true;
    for (const message of warnings) report({ event: 'warning', cluster, message });

    const views = parts
      .flatMap((part) => part.views)
      .filter(({ catalog }) => options.scope.includes?.(catalog.metadata.name) ?? true);
    const inFlight = new Set(views.filter(isInFlight));
    const pass: Pass = {
      ...adapters,
      options,
      memory,
      warn,
      lookups: new Lookups(adapters.openRepository),
      nodes: new Nodes(api),
      secrets: new PullSecrets(api),
      slots: new RollSlots([...inFlight].map(({ catalog }) => catalog.metadata.uid)),
    };
    const isDue = (view: View): boolean =>
      inFlight.has(view) ||
      view.stored?.state?.queued === true ||
      (options.due?.(view.catalog, policyOf(view.catalog, options.maxMode, startedAt)) ?? true);
    const runs = new Map(views.filter(isDue).map((view) => [view, new CatalogRun(pass, view)]));
    const records = await Promise.all(
      [...runs.values()].map(async (run) => {
        const record = await run.run();
        report(record);
        return record;
      }),
    );
    const unclaimed = parts.flatMap((part) => part.unclaimed);
    if (options.write) await pruneStates(pass, store, unclaimed);
    const catalogs = views.map((view) => {
      const { uid, ...identity } = identityOf(view.catalog);
      const subject = { cluster, ...identity };
      const state = (runs.get(view) ?? view).stored?.state;
      const episodes = state?.catalog.uid === uid ? state.episodes : [];
      return { ...subject, episodes: episodes.map((episode) => episodeRecord(subject, episode)) };
    });
    return finish(records, catalogs);
  } catch (error) {
    return finish([], [], asPollerError(error));
  }
}

async function list(
  { api }: Adapters,
  memory: Memory,
  namespace: string | undefined,
): Promise<{ views: View[]; unclaimed: Stored[] }> {
  const [listed, clusterHold] = await Promise.all([memory.list(namespace), memory.hold()]);
  const states = new Map(listed.map((stored) => [stored.name, stored]));
  const pending = listCatalogPods(api, namespace);
  // If both fail, the catalogs' error is the telling one.
  pending.catch(() => undefined);
  const catalogs = await listCatalogs(api, namespace);
  const pods = await pending;
  const views = catalogs.map((catalog): View => {
    const name = stateName(identityOf(catalog));
    const stored = states.get(name) ?? null;
    states.delete(name);
    return {
      catalog,
      stored,
      clusterHold,
      pods: pods.get(`${catalog.metadata.namespace}/${catalog.metadata.name}`) ?? [],
    };
  });
  return { views, unclaimed: [...states.values()] };
}

function isInFlight({ catalog, pods: all, stored }: View): boolean {
  const pods = sortPods(catalog, all);
  return hasOurPods({ pods }) || pods.serving.length > 1 || Boolean(stored?.state?.handover);
}
