import { pollingMistakes } from '../diagnosis/polling.ts';
import type { Policy } from '../policy/policy.ts';
import { identityOf, imageOf } from './catalog.ts';
import { quotedCatalogCommand } from './catalog-command.ts';
import { type CatalogPods, hasOurPods, pullSecretsOf, runsCatalogImage, servingPod } from './catalog-pods.ts';
import { type CatalogSource, catalogDirOf, connectionFailing } from './catalog-source.ts';
import type { CatalogView, Instance } from './catalog-view.ts';
import { lockAndPinOf } from './lock.ts';
import { imageManagerOf } from './owners.ts';
import { catalogContainer, createdAt, isReady, type Pod } from './pod.ts';
import { waitingFor } from './pod-trouble.ts';
export function catalogSourceView(catalog: CatalogSource, pods: CatalogPods): CatalogView {
  const pod = servingPod(pods);
  const [candidate] = pods.candidates;
  const { lock, pin, unlocked } = lockAndPinOf(catalog);
  return {
    catalog,
    identity: identityOf(catalog),
    generation: catalog.metadata.generation,
    image: imageOf(catalog),
    lock,
    pin,
    imageManager: imageManagerOf(catalog),
    secrets: pullSecretsOf(catalog, pod),
    catalogDir: catalogDirOf(catalog),
    serving: pod ? instanceOf(pod) : null,
    servesSpecImage: pod !== undefined && runsCatalogImage(pod, catalog),
    allServing: pods.serving.map(instanceOf),
    candidate: candidate ? instanceOf(candidate) : null,
    rolling: hasOurPods(pods) || pods.serving.length > 1,
    olmUpdating: pods.olmUpdates.length > 0,
    disconnected: connectionFailing(catalog),
    restartedAt: pod ? createdAt(pod) : pods.leavingAt,
    outage: outageOf(catalog, pod),
    wording: {
      findings: (running, tag) => ({
        'same-digest': `the pod runs the tag's digest ${tag}`,
        'same-content': `the pod has the same content as the tag, under another digest (${running}, not ${tag})`,
        'new-content': `the tag has moved to ${tag}, with other content than the pod's ${running}`,
        'node-behind': `the node keeps pulling old content, ${running}, though the tag has moved to ${tag}`,
        'unknown-image': `nothing tells what the pod's ${running} contains, so only a fresh pull can compare it with the tag's ${tag}`,
        'node-agrees': `nothing tells what the pod's ${running} contains, but it is what the node pulls for the tag's ${tag}`,
        'no-pod': `OLM has started no pod for this image yet${pod ? '' : ", so see the CatalogSource's status if that lasts"}`,
        'no-image-id': 'the pod has no imageID yet',
        ignored: "the catalog's mode is ignore",
      }),
      remark: (drifted, policy, cluster) =>
        unlocked(cluster) ?? (drifted && !lock ? whyOlmLags(catalog, policy, cluster) : null),
      restart: 'a restart of its pod',
      olmPolls: !lock && Boolean(catalog.spec.updateStrategy?.registryPoll),
    },
  };
}

function instanceOf(pod: Pod): Instance {
  return { pod, imageID: catalogContainer(pod).imageID, ready: isReady(pod) };
}

function outageOf(catalog: CatalogSource, pod: Pod | undefined): string | null {
  if (pod && !isReady(pod)) return `the catalog is not serving, because ${waitingFor(pod)}`;
  if (!pod && imageOf(catalog) !== null) return 'the catalog is not serving';
  return connectionFailing(catalog) ? "the catalog is not serving, because OLM's connection to it is failing" : null;
}

/** Points to doctor if a mistake in the catalog's spec is why OLM has not caught up. */
function whyOlmLags(catalog: CatalogSource, { mode }: Policy, cluster: string | undefined): string | null {
  const [mistake] = pollingMistakes(catalog, mode);
  return mistake
    ? `to see why OLM lags (${mistake.code}), run ${quotedCatalogCommand('doctor', catalog.metadata, cluster)}`
    : null;
}
