import { messageOf } from '../../base/errors.ts';
import { type ClusterCatalog, timestamp } from '../objects.ts';
import type { EmbeddedRegistry } from '../registry/server.ts';
import type { Api } from './api.ts';
import { parseReference, pullFrom } from './pull.ts';
import { CLUSTER_CATALOGS } from './resources.ts';

interface Unpacked {
  ref: string;
  version: string;
  at: string;
}

/** What catalogd last did for a catalog. */
interface Visit {
  resourceVersion: string | undefined;
  generation: number | undefined;
  failed: boolean;
  dueAt: number;
}

const RETRY_MS = 60_000;

/** Stands in for OLM v1's catalogd. It treats an image that is built to crash as content that doesn't parse. */
export class Catalogd {
  /** Overrides what a tag resolves to, whatever the registry holds. This imitates a stale mirror. */
  readonly stale = new Map<string, string>();
  readonly #api: Api;
  readonly #registries: EmbeddedRegistry[];
  readonly #unpacked = new Map<string, Unpacked>();
  readonly #visits = new Map<string, Visit>();

  constructor(api: Api, registries: EmbeddedRegistry[]) {
    this.#api = api;
    this.#registries = registries;
  }

  /** Returns the version that catalogd serves for a catalog. */
  serves(name: string): string | undefined {
    return this.#unpacked.get(name)?.version;
  }

  /** Imitates a restart. catalogd loses its cache, so it pulls again whatever each spec names. */
  restart(): void {
    this.#unpacked.clear();
    this.#visits.clear();
  }

  tick(now: number): void {
    if (!this.#api.resources.includes(CLUSTER_CATALOGS)) return;
    for (const catalog of this.#api.store.list<ClusterCatalog>(CLUSTER_CATALOGS, {})) {
      const { name, resourceVersion, generation } = catalog.metadata;
      const last = this.#visits.get(name);
      // After a failure, any change to the object makes catalogd try again. Otherwise only a change to the spec, or the
      // removal of lastUnpacked, does.
      const touched = last?.failed ? last.resourceVersion !== resourceVersion : !catalog.status?.lastUnpacked;
      if (catalog.spec.availabilityMode === 'Unavailable') this.#unpacked.delete(name);
      else if (!last || touched || last.generation !== generation || now >= last.dueAt) this.#unpack(catalog, now);
    }
  }

  #unpack(catalog: ClusterCatalog, now: number): void {
    const { name, generation } = catalog.metadata;
    const { ref, pollIntervalMinutes = Number.POSITIVE_INFINITY } = catalog.spec.source.image;
    const conditions = new Map(catalog.status?.conditions?.map((one) => [one.type, one]));
    const set = (type: string, reason: string, message: string): void => {
      const lastTransitionTime = conditions.get(type)?.lastTransitionTime ?? timestamp(now);
      conditions.set(type, {
        type,
        status: 'True',
        reason,
        message,
        lastTransitionTime,
        observedGeneration: generation,
      });
    };
    let served = {};
    let failed = false;
    try {
      const unpacked = this.#pull(this.stale.get(ref) ?? ref, this.#unpacked.get(name), now);
      this.#unpacked.set(name, unpacked);
      set('Progressing', 'Succeeded', 'unpacked');
      set('Serving', 'Available', 'serving');
      served = { lastUnpacked: unpacked.at, resolvedSource: { type: 'Image', image: { ref: unpacked.ref } } };
    } catch (error) {
      failed = true;
      set('Progressing', 'Retrying', messageOf(error));
    }
    const status = { ...catalog.status, ...served, conditions: [...conditions.values()] };
    const { resourceVersion } = this.#api.writes.patch(
      CLUSTER_CATALOGS,
      catalog,
      { status },
      { status: true },
    ).metadata;
    const dueAt = now + (failed ? RETRY_MS : pollIntervalMinutes * 60_000);
    this.#visits.set(name, { resourceVersion, generation, failed, dueAt });
  }

  #pull(image: string, last: Unpacked | undefined, now: number): Unpacked {
    const { host, repository } = parseReference(image);
    const { digest, env } = pullFrom(this.#registries, image, 'amd64', []);
    const version = env.CATALOG_VERSION ?? '';
    if (env.CATALOG_BEHAVIOUR === 'crash') throw new Error(`error storing fbc: catalog ${version} does not parse`);
    const ref = `${host}/${repository}@${digest}`;
    return last?.ref === ref ? last : { ref, version, at: timestamp(now) };
  }
}
