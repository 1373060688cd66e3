import type { KubeApi } from '../../adapters/kube/api.ts';
import { CLUSTER_CATALOGS } from '../../adapters/kube/resources.ts';
import { hasCode } from '../../base/errors.ts';
import type { FailureCause } from '../../domain/cause.ts';
import { type ClusterCatalog, clusterCatalog, unpackFailureOf } from '../../domain/olm/cluster-catalog.ts';
import { clusterCatalogView } from '../../domain/olm/cluster-catalog-view.ts';
import { conditionalPatch } from '../../domain/olm/spec-change.ts';
import { catalogdStep } from '../../domain/roll/catalogd-step.ts';
import type { Step } from '../../domain/roll/step.ts';
import type { Driver } from './driver.ts';

/**
 * In OLM v1, catalogd pulls the image itself, and a catalog has no pod. So a roll either makes catalogd pull the tag
 * again, or changes the image in the spec.
 */
export function clusterCatalogDriver(
  api: KubeApi,
  catalog: ClusterCatalog,
  refused: FailureCause | null = null,
): Driver {
  const { name, uid } = catalog.metadata;
  let refusal: FailureCause | null = null;
  return {
    view: clusterCatalogView(catalog),

    async readAgain() {
      const current = await api.get({ resource: CLUSTER_CATALOGS, name }, clusterCatalog);
      return current?.metadata.uid === uid ? clusterCatalogDriver(api, current, refusal) : null;
    },

    async compare(tag, id) {
      const judgement = await tag.of(id, async () => ({ platform: null, aliases: [] }));
      // catalogd reports the tag's own digest, and never a runtime's alias for it. So a different digest means that the
      // tag has moved.
      return judgement.verdict === 'unverified'
        ? { ...judgement, verdict: 'drifted', reason: 'new-content' }
        : judgement;
    },

    nextStep: (intent) => catalogdStep({ ...intent, catalog, refused }),

    async write(step) {
      try {
        await writeStep(api, catalog, step);
        return [step];
      } catch (error) {
        if (!hasCode(error, 'forbidden', 'refused')) throw error;
        const said = error.message.replace(/\.$/, '');
        const role = step.kind === 'commit' ? 'catalog-poller-lock-v1' : 'catalog-poller-roll-v1';
        refusal =
          error.code === 'forbidden'
            ? { code: 'forbidden', cause: `${said}, which the role ${role} has` }
            : {
                code: 'admission',
                cause: `the cluster refused the change (${said})`,
                nextStep: "allow the change in the cluster's admission rules",
              };
        return [];
      }
    },

    // A ClusterCatalog gets no Kubernetes Event, because it has no namespace to put one in.
    createEvent: async () => true,
  };
}

/**
 * Makes a step's write. The write carries the resourceVersion that the decision was based on, so if two pollers race,
 * one of them fails.
 */
async function writeStep(api: KubeApi, catalog: ClusterCatalog, step: Step): Promise<void> {
  const { name, resourceVersion } = catalog.metadata;
  const [address, metadata] = [{ resource: CLUSTER_CATALOGS, name }, { resourceVersion }];
  if (step.kind === 'commit') await api.patch(address, conditionalPatch(catalog, step.change));
  if (step.kind !== 'request-poll') return;
  // catalogd pulls again when someone else changes the status, so remove lastUnpacked. After a failed unpack that field
  // may be gone already, so remove the Progressing condition too.
  const rest = catalog.status?.conditions?.filter(({ type }) => type !== 'Progressing');
  const status = { lastUnpacked: null, ...(unpackFailureOf(catalog) && { conditions: rest }) };
  await api.patch({ ...address, subresource: 'status' }, { metadata, status });
}
