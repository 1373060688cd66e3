import { isDeepStrictEqual } from 'node:util';
import type { Traits } from '../catalog/traits.ts';
import type { UpgradeGraph } from './graph.ts';
import { type Malformed, type Requirement, requirementsOf } from './requirement.ts';
import type { Tenant } from './tenant.ts';

type Package = UpgradeGraph['packages'][number];

/**
 * Returns a test of whether two versions of a catalog are the same for a namespace, in every package that it subscribes
 * to or could come to need. If they are, OLM does the same with both, even when we can't predict what that is.
 */
export function sameFor(catalog: string, old: UpgradeGraph, next: UpgradeGraph): (tenant: Tenant) => boolean {
  const after = new Map(next.packages.map((item) => [item.name, item]));
  const names = new Set([...old.packages, ...next.packages].map(({ name }) => name));
  const changed = changedPackages(old.packages, next.packages);
  const providers = new Map<string, Set<string>>();
  for (const { name, bundles } of [...old.packages, ...next.packages])
    for (const api of bundles.flatMap(({ apis }) => apis ?? []))
      providers.set(api, (providers.get(api) ?? new Set()).add(name));

  const packagesFor = (need: Requirement | Malformed): Iterable<string> => {
    if ('fault' in need) return [];
    return need.package !== undefined
      ? [need.package]
      : need.api !== undefined
        ? (providers.get(need.api) ?? [])
        : names;
  };
  return ({ subscribers, freestanding }) => {
    const reached = new Set(subscribers.flatMap((one) => (one.catalog === catalog ? one.package : [])));
    const follow = (operators: Traits[]): void => {
      for (const found of new Set(operators.flatMap(requirementsOf).map(packagesFor)))
        for (const name of found) reached.add(name);
    };
    follow([...freestanding, ...subscribers.flatMap(({ installed }) => installed ?? [])]);
    for (const name of reached) {
      if (changed.has(name)) return false;
      follow(after.get(name)?.bundles ?? []);
    }
    return true;
  };
}

export function changedPackages(old: Package[], next: Package[]): Set<string> {
  // Compare without images and undefined fields, because a stored graph may lack both.
  const essence = (item: Package | undefined): unknown =>
    item && JSON.parse(JSON.stringify({ ...item, bundles: item.bundles.map((one) => ({ ...one, images: null })) }));
  const [before, after] = [old, next].map((packages) => new Map(packages.map((item) => [item.name, item])));
  const names = new Set([...old, ...next].map(({ name }) => name));
  return new Set(
    [...names].filter((name) => !isDeepStrictEqual(essence(before?.get(name)), essence(after?.get(name)))),
  );
}
