import { compareVersions, parseVersion } from '../catalog/version.ts';
import type { OperatorGroup } from '../olm/operator-group.ts';
import type { OperatorDemands } from './demands.ts';

/** The install modes that a namespace's OperatorGroup needs of every CSV there. Null if that can't be told. */
export function modesNeeded(namespace: string, groups: OperatorGroup[]): string[] | null {
  const [group, ...rivals] = groups;
  if (!group || rivals.length > 0) return null;
  const { spec, status } = group;
  // A manifest has no status, and only OLM knows what a selector matches.
  const written = spec.targetNamespaces.length > 0 ? spec.targetNamespaces : spec.selector ? [] : [''];
  const targets = status.namespaces.length > 0 ? status.namespaces : written;
  if (targets.length === 0) return null;
  if (targets.includes('')) return ['AllNamespaces'];
  const own = targets.includes(namespace) ? ['OwnNamespace'] : [];
  return targets.length > 1 ? ['MultiNamespace', ...own] : own.length > 0 ? own : ['SingleNamespace'];
}

/**
 * Lists what a bundle needs and the cluster lacks, worded to complete "it needs …". OLM finds these problems only after
 * it has created the CSV.
 */
export function misfitsOf(
  { installModes, minKubeVersion }: OperatorDemands,
  modes: string[] | null,
  kubeVersion: string | null,
): string[] {
  // OLM drops the suffix that a distribution gives its version.
  const [least, actual] = [minKubeVersion, kubeVersion?.split('-')[0] ?? ''].map((one) =>
    parseVersion(one.replace(/^v/, '')),
  );
  const dropped = modes?.find((mode) => installModes && !installModes.includes(mode));
  return [
    ...(least && actual && compareVersions(least, actual) > 0
      ? [`Kubernetes ${minKubeVersion} or later, and the cluster runs ${kubeVersion}`]
      : []),
    ...(dropped ? [`another OperatorGroup, since it doesn't support the install mode ${dropped}`] : []),
  ];
}
