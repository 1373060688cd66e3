import type { KubeApi } from '../../adapters/kube/api.ts';
import { createEvent, getCatalog, listPodsOf, routedPods } from '../../adapters/kube/catalogs.ts';
import type { Nodes } from '../../adapters/kube/nodes.ts';
import type { Clock } from '../../base/clock.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';
import { type CatalogPods, sortPods } from '../../domain/olm/catalog-pods.ts';
import { type CatalogSource, insistsOnLegacyPod } from '../../domain/olm/catalog-source.ts';
import { catalogSourceView } from '../../domain/olm/catalog-source-view.ts';
import { isReady, type Pod } from '../../domain/olm/pod.ts';
import { refusalOf } from '../../domain/roll/admission.ts';
import { takeOverStep } from '../../domain/roll/locked-step.ts';
import { nextStep } from '../../domain/roll/next-step.ts';
import type { Situation, Step } from '../../domain/roll/step.ts';
import { tryOlmsPod } from './admission.ts';
import type { Driver } from './driver.ts';
import { writeStep } from './pod-writes.ts';

/** How long to wait for OLM to react to a change of the spec. OLM usually takes under half a second. */
const OLM_REACTS_IN = 5 * SECOND;

/** What one read of a catalog hands on to the next. */
interface Carried {
  routed: { uid: string; since: number } | null;
  /** Pod names that the API server refused as already taken, although no pod of this catalog has them. */
  takenNames: string[];
  refused: Situation['refused'];
}

/** OLM v0 serves a catalog from a pod, so a roll replaces that pod. */
export function catalogSourceDriver(
  site: { api: KubeApi; nodes: Nodes; clock: Clock },
  catalog: CatalogSource,
  all: Pod[],
  carried: Carried = { routed: null, takenNames: [], refused: null },
): Driver {
  const { api, nodes, clock } = site;
  const pods = sortPods(catalog, all);
  const next = { ...carried };
  return {
    view: catalogSourceView(catalog, pods),

    async readAgain() {
      const { namespace, name, uid } = catalog.metadata;
      const current = await getCatalog(api, namespace, name);
      if (current?.metadata.uid !== uid) return null;
      const listed = await listPodsOf(api, current);
      const followed = await followedPod(api, current, sortPods(current, listed));
      const routed = followed
        ? next.routed?.uid === followed
          ? next.routed
          : { uid: followed, since: clock.now() }
        : null;
      return catalogSourceDriver(site, current, listed, { ...next, routed });
    },

    compare: (tag, id, instance) => tag.of(id, () => nodes.of(instance?.pod)),

    nextStep(intent) {
      // The cluster's refusal of a write affects only the next step, so forget it now.
      next.refused = null;
      return nextStep({
        ...intent,
        catalog,
        pods,
        routedSince: carried.routed?.since ?? null,
        watchersBackAt: api.connection.watchersBackAt,
        takenNames: [...carried.takenNames, ...all.map(({ metadata }) => metadata.name)],
        refused: carried.refused,
      });
    },

    async write(step) {
      try {
        if (step.kind === 'delete' && step.recreates && insistsOnLegacyPod(catalog))
          await tryOlmsPod(api, catalog, { pods: all, strategy: 'recreate', now: clock.now() });
        await writeStep(api, catalog, step, clock.now());
        return step.kind === 'commit' ? [step, ...(await takeOver(api, catalog, clock))] : [step];
      } catch (error) {
        if (step.kind === 'create' && hasCode(error, 'conflict') && error.message.includes('already exists')) {
          next.takenNames = [...next.takenNames, step.name];
        }
        const failure = refusalOf(error, step);
        if (!failure) throw error;
        next.refused = { kind: step.kind, failure };
        return [];
      }
    },

    createEvent: (event, now) => createEvent(api, catalog, event, now),
  };
}

/**
 * Takes the step that follows a change of the spec. The catalog is down until then, so this doesn't wait for the
 * registry or for the next pass. If the step fails, the next turn arrives at the same step.
 */
async function takeOver(api: KubeApi, { metadata: { namespace, name } }: CatalogSource, clock: Clock): Promise<Step[]> {
  try {
    const catalog = await getCatalog(api, namespace, name);
    for (const until = clock.now() + OLM_REACTS_IN; catalog && clock.now() < until; await clock.sleep(25)) {
      const step = takeOverStep({ catalog, pods: sortPods(catalog, await listPodsOf(api, catalog)) });
      if (step?.kind === 'wait') continue;
      if (step) await writeStep(api, catalog, step, clock.now());
      return step ? [step] : [];
    }
  } catch (error) {
    if (!(error instanceof PollerError)) throw error;
  }
  return [];
}

/**
 * A switchover changes a pod's labels, and then waits until the Service's endpoints reflect that change. Returns that
 * pod's uid once they do, and otherwise null.
 */
async function followedPod(api: KubeApi, catalog: CatalogSource, pods: CatalogPods): Promise<string | null> {
  const [old] = pods.retiring;
  const [keeper, second] = pods.serving;
  const uid = (old ?? (keeper && second && isReady(keeper) ? keeper : undefined))?.metadata.uid;
  if (!uid) return null;
  const routed = await routedPods(api, catalog);
  // If the Service has no endpoints at all, there is nothing to wait for, because removing a pod can't make it worse.
  return (old ? !routed.includes(uid) : routed.length === 0 || routed.includes(uid)) ? uid : null;
}
