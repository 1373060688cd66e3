import { setImmediate as breathe } from 'node:timers/promises';
import { asPollerError, hasCode } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import {
  bundlesOf,
  type Consumer,
  hasNewBundle,
  type Impact,
  type ImpactCheck,
  imagesOf,
  impactOf,
  obstaclesIn,
} from '../../domain/catalog/impact.ts';
import type { Move } from '../../domain/promotion/forecasts.ts';
import { Effort } from '../../domain/resolution/effort.ts';
import type { UpgradeGraph } from '../../domain/resolution/graph.ts';
import { judge } from '../../domain/resolution/judge.ts';
import { type Library, Unread } from '../../domain/resolution/library.ts';
import type { Offer } from '../../domain/resolution/offer.ts';
import { isBounded, Offers } from '../../domain/resolution/offers.ts';
import { sameFor } from '../../domain/resolution/reach.ts';
import { type OlmObjects, tenantsOf } from '../../domain/resolution/tenant.ts';
import { isHarmful, isSilent, type UpgradeVerdict } from '../../domain/resolution/verdict.ts';
import { Bundles } from './bundles.ts';
import { checkImages, type FindImage } from './images.ts';
import { inspectMoves } from './inspect.ts';

export interface Other {
  graph: UpgradeGraph;
  /** False if the graph was read from the catalog's tag, which may differ from what the catalog serves. */
  exact: boolean;
}

/** Where an assessment gets its facts: a cluster, or saved objects. Each fact is fetched only when it is needed. */
export interface ImpactSite<Objects = OlmObjects> {
  objects: Objects;
  /** What the catalog serves now. Null if that can't be had. */
  before(): Promise<UpgradeGraph | null>;
  other(catalog: string): Promise<Other>;
  /** Finds an image in its registry. If this is absent, no image is checked and no bundle is read. */
  findImage?: FindImage | undefined;
  kubeVersion?: (() => Promise<string>) | undefined;
}

export interface ImpactAssessment {
  impacts: Impact[];
  /** The operators that would stop short of their channel's head, without any report from OLM. */
  silent: (Impact & { heldBack: boolean })[];
  /** The operators whose impact is in doubt, but to which the old content and the new offer the same. */
  untouched: Impact[];
  notes: string[];
  /** Where OLM would take each operator, even if the upgrade can't start yet. */
  moves: Move[];
  /** The bundles that OLM would install. */
  bundles: Offer[];
  /** The kinds of harm that were looked for in every upgrade. */
  checked: ImpactCheck[];
  /** True if another catalog or a bundle could not be read, but a later attempt may succeed. */
  mayClear: boolean;
}

const STEPS_BETWEEN_BREATHS = 20_000;

/** Works out what `next` would do to the Subscriptions of the catalog `namespace/name`. */
export function assess(catalog: string, next: UpgradeGraph, site: ImpactSite): Promise<ImpactAssessment> {
  return assessBy(
    { kind: 'Subscription', tenants: tenantsOf(catalog, site.objects), judge, sameFor },
    catalog,
    next,
    site,
  );
}

/**
 * What differs between OLM v0 and OLM v1. A `Tenant` is a group of operators that OLM resolves together: a namespace's
 * Subscriptions, or one ClusterExtension.
 */
interface Rules<Tenant> {
  kind: Impact['kind'];
  tenants: Tenant[];
  judge(tenant: Tenant, catalog: string, library: Library, effort: Effort): Map<Consumer, UpgradeVerdict>;
  /** Whether both versions of the catalog offer a tenant the same. */
  sameFor(catalog: string, old: UpgradeGraph, next: UpgradeGraph): (tenant: Tenant) => boolean;
}

export async function assessBy<
  Tenant extends { namespace: string; subscribers: Consumer[]; installModes?: string[] | null },
>(rules: Rules<Tenant>, catalog: string, next: UpgradeGraph, site: ImpactSite<unknown>): Promise<ImpactAssessment> {
  const library: Library = new Map();
  const notes: string[] = [];
  let mayClear = false;
  let steps = 0;

  const read = async (other: string): Promise<void> => {
    try {
      const { graph, exact } = await site.other(other);
      library.set(other, new Offers(other, graph));
      if (!exact) notes.push(`Catalog ${other} is taken to serve what its tag holds now.`);
    } catch (error) {
      if (hasCode(error, 'still-reading')) throw error;
      mayClear ||= !hasCode(error, 'no-image', 'not-a-catalog');
      const why = oneLine(asPollerError(error).message.replace(/\.$/, ''), 400);
      library.set(other, { unreadable: `that can't be read: ${why}` });
    }
  };
  const judgeAll = async (tenants: Tenant[], graph: UpgradeGraph): Promise<Map<Consumer, UpgradeVerdict>> => {
    library.set(catalog, new Offers(catalog, graph));
    const verdicts = new Map<Consumer, UpgradeVerdict>();
    for (const tenant of tenants) {
      for (let judged = false; !judged; ) {
        const effort = new Effort();
        try {
          for (const [one, verdict] of rules.judge(tenant, catalog, library, effort)) verdicts.set(one, verdict);
          judged = true;
        } catch (error) {
          if (!(error instanceof Unread)) throw error;
          await read(error.catalog);
        }
        steps += effort.spent;
        if (steps < STEPS_BETWEEN_BREATHS) continue;
        // Yield to the event loop during a long resolution, so that the daemon can answer its liveness probe.
        await breathe();
        steps = 0;
      }
    }
    return verdicts;
  };

  const { kind, tenants } = rules;
  const verdicts = await judgeAll(tenants, next);
  const bundles = [...new Set([...verdicts.values()].flatMap(bundlesOf))];
  const images = new Map(
    bundles.flatMap(({ images = [], catalog: from }) => images.map((image) => [image, `${from}`])),
  );
  const asked = site.findImage && (await checkImages(images, site.findImage));
  const { missing = new Set<string>(), notes: unchecked = [] } = asked ?? {};

  const moves = tenants.flatMap(({ namespace, subscribers }) =>
    subscribers.flatMap((consumer): Move | [] => {
      const verdict = verdicts.get(consumer);
      return verdict ? { namespace, consumer, verdict } : [];
    }),
  );
  let oldContent: Promise<UpgradeGraph | null> | undefined;
  const readOld = (): Promise<UpgradeGraph | null> => {
    oldContent ??= site.before();
    return oldContent;
  };
  const served = async (): Promise<[string, UpgradeGraph][]> => {
    const others = [...library].flatMap(([name, one]): [string, UpgradeGraph][] =>
      name !== catalog && one instanceof Offers ? [[name, one.graph]] : [],
    );
    const graph = await readOld();
    return graph ? [[catalog, graph], ...others] : others;
  };
  const modes = new Map(tenants.map(({ namespace, installModes }) => [namespace, installModes]));
  const v0 = {
    modesIn: (namespace: string) => modes.get(namespace) ?? null,
    kubeVersion: async () => site.kubeVersion?.().catch(() => null) ?? null,
  };
  const reader = site.findImage && new Bundles(site.findImage, asked?.answers);
  const inspected =
    reader && (await inspectMoves(moves, reader, { served, v0: kind === 'Subscription' ? v0 : undefined }));
  const obstaclesOf = (one: Consumer): ReturnType<typeof obstaclesIn> =>
    obstaclesIn(one, inspected?.inspections.get(one) ?? []);

  const isHarmed = (one: Consumer): boolean => {
    const verdict = verdicts.get(one);
    if (Object.values(obstaclesOf(one)).some(({ length }) => length > 0)) return true;
    return (
      verdict !== undefined && (isHarmful(verdict.outcome) || imagesOf(verdict).some((image) => missing.has(image)))
    );
  };
  const harmed = tenants.filter(({ subscribers }) => subscribers.some(isHarmed));
  const doubted = tenants.filter(({ subscribers }) =>
    subscribers.some((one) => verdicts.get(one)?.outcome === 'unknown'),
  );
  const old = harmed.length + doubted.length > 0 ? await readOld() : null;
  if (harmed.length > 0 && !old) notes.push('The old content is not known, so all harm counts as new.');
  const before = old && (await judgeAll(harmed, old));

  const isSame = old && doubted.length > 0 && isBounded(next) ? rules.sameFor(catalog, old, next) : () => false;
  const same = new Set<Consumer>(doubted.filter(isSame).flatMap(({ subscribers }) => subscribers));

  const impacts: Impact[] = [];
  const silent: ImpactAssessment['silent'] = [];
  const untouched: Impact[] = [];
  for (const { namespace, consumer: one, verdict } of moves) {
    const impact = impactOf(
      { kind, namespace },
      one,
      verdict,
      before?.get(one),
      missing,
      inspected?.inspections.get(one),
    );
    impacts.push(impact);
    if (isSilent(verdict)) silent.push({ ...impact, heldBack: verdict.heldBack ?? false });
    const { unread } = obstaclesOf(one);
    if (unread.length > 0 ? !hasNewBundle(unread, before?.get(one)) : same.has(one)) untouched.push(impact);
  }
  // If an upgrade can't be predicted, its bundles have not been examined. Then nothing counts as checked for every
  // upgrade.
  const checked: ImpactCheck[] =
    doubted.length > 0
      ? []
      : [
          'resolution',
          'max-openshift',
          ...(asked?.complete ? (['images'] as const) : []),
          ...(inspected?.checked ?? []),
        ];
  mayClear ||= reader?.mayClear ?? false;
  return { impacts, silent, untouched, moves, notes: [...notes, ...unchecked], bundles, checked, mayClear };
}
