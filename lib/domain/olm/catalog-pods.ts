import { imageOf } from './catalog.ts';
import type { CatalogSource } from './catalog-source.ts';
import { CATALOG_LABEL, OLM_UPDATE_LABEL, ROLE_LABEL, ROLL, SERVING_LABEL } from './labels.ts';
import { catalogContainer, createdAt, hasEnded, isReady, type Pod } from './pod.ts';

/** A catalog's pods, grouped by role. Terminating pods are left out. */
export interface CatalogPods {
  /** The pods that the Service selects. The first is the pod that should remain. */
  serving: Pod[];
  /** The candidate pods, oldest first. */
  candidates: Pod[];
  retiring: Pod[];
  olmUpdates: Pod[];
  /** When a terminating serving pod is due to be gone. OLM starts no replacement before then. */
  leavingAt?: number | undefined;
}

export function catalogNameOf({ metadata: { labels } }: Pod): string | undefined {
  return labels[SERVING_LABEL] || labels[CATALOG_LABEL] || labels[OLM_UPDATE_LABEL] || undefined;
}

export function isOwnedBy(pod: Pod, catalog: CatalogSource): boolean {
  return pod.metadata.ownerReferences?.some(({ uid }) => uid === catalog.metadata.uid) ?? false;
}

export function sortPods(catalog: CatalogSource, all: Pod[]): CatalogPods {
  const { name, uid } = catalog.metadata;
  const live = all.filter(
    (pod) =>
      catalogNameOf(pod) === name &&
      !pod.metadata.deletionTimestamp &&
      // Skip the pods of an earlier catalog that had the same name. The garbage collector deletes those.
      !pod.metadata.ownerReferences?.some((owner) => owner.kind === 'CatalogSource' && owner.uid !== uid),
  );
  const aside = live
    .filter((pod) => !pod.metadata.labels[SERVING_LABEL] && isOwnedBy(pod, catalog))
    .sort((a, b) => createdAt(a) - createdAt(b) || byName(a, b));
  const leaving = all.find(({ metadata }) => metadata.deletionTimestamp && metadata.labels[SERVING_LABEL] === name);
  return {
    leavingAt: leaving && Date.parse(leaving.metadata.deletionTimestamp ?? ''),
    serving: rankServing(
      catalog,
      live.filter((pod) => pod.metadata.labels[SERVING_LABEL]),
    ),
    candidates: aside.filter((pod) => pod.metadata.labels[ROLE_LABEL] === 'candidate' || isProving(pod)),
    retiring: aside.filter((pod) => pod.metadata.labels[ROLE_LABEL] === 'retiring'),
    olmUpdates: aside.filter((pod) => pod.metadata.labels[OLM_UPDATE_LABEL] === name),
  };
}

/** The pod whose content the catalog is judged by. */
export function servingPod(pods: CatalogPods): Pod | undefined {
  return pods.serving.find(isReady) ?? pods.serving[0];
}

export function runsCatalogImage(pod: Pod, catalog: CatalogSource): boolean {
  return catalogContainer(pod).image === imageOf(catalog);
}

// Sorts the serving pods so that the one to keep comes first. Readiness is ignored because it flaps, and pollers that
// look at different moments must agree on which pod stays.
function rankServing(catalog: CatalogSource, pods: Pod[]): Pod[] {
  const replaced = new Set(pods.map((pod) => pod.metadata.annotations[ROLL.replaces]));
  const keys = (pod: Pod): number[] => [
    Number(!hasEnded(pod)),
    Number(runsCatalogImage(pod, catalog)),
    Number(isOwnedBy(pod, catalog)),
    Number(!replaced.has(pod.metadata.uid)),
    createdAt(pod),
    // When OLM promotes its own update pod it deletes the others, so the update pod must win a tie.
    Number(OLM_UPDATE_LABEL in pod.metadata.labels),
  ];
  return pods.sort((a, b) => {
    const ofA = keys(a);
    return keys(b).reduce((order, key, index) => order || key - (ofA[index] ?? 0), 0) || byName(a, b);
  });
}

function byName(a: Pod, b: Pod): number {
  return a.metadata.name < b.metadata.name ? -1 : 1;
}

/** The pull secrets that a catalog may use. They come from its own namespace, and nowhere else. */
export interface Secrets {
  namespace: string;
  names: string[];
}

/**
 * Returns the pod's pull secrets, which include those of its service account. If there is no pod, returns the secrets
 * in the catalog's spec.
 */
export function pullSecretsOf({ metadata, spec }: CatalogSource, pod?: Pod): Secrets {
  const names = pod?.spec.imagePullSecrets?.flatMap(({ name }) => name || []) ?? spec.secrets ?? [];
  return { namespace: metadata.namespace, names };
}

export function hasOurPods(pods: CatalogPods): boolean {
  return [...pods.serving, ...pods.candidates, ...pods.retiring].some((pod) => ROLE_LABEL in pod.metadata.labels);
}

export function isProving(pod: Pod): boolean {
  return pod.metadata.labels[ROLE_LABEL] === 'proving';
}

/** Used in place of a content id for a roll that a command asked for. When such a roll fails, no back-off starts. */
export const BY_COMMAND = 'command';

export function isCommands(pod: Pod): boolean {
  return pod.metadata.annotations[ROLL.content] === BY_COMMAND;
}
