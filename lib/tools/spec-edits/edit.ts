import * as z from 'zod';
import type { KubeApi } from '../../adapters/kube/api.ts';
import { addressOf } from '../../adapters/kube/catalogs.ts';
import { PollerError } from '../../base/errors.ts';
import { type Aim, Commands } from '../../domain/diagnosis/commands.ts';
import { type AnyCatalog, argumentFor, imageOf, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { catalogSource } from '../../domain/olm/catalog-source.ts';
import { type ClusterCatalog, clusterCatalog } from '../../domain/olm/cluster-catalog.ts';
import { type Lock, readLock } from '../../domain/olm/lock.ts';

export const ADOPTED = 'catalog-poller/adopted';
export const APPROVED = 'catalog-poller/approved';
export const APPROVAL = 'catalog-poller/approval';
export const LOCKED = 'catalog-poller/locked';

export const PULLS_TAG = 'The new pod and every later restart pull the tag, whatever a hold or a gate says.';

/** Returns a catalog-poller command about this catalog, for a message. */
export function commandAbout(aim: Aim, { metadata }: AnyCatalog, verb: string, ...words: string[]): string {
  return new Commands(aim, '').poller([verb, argumentFor(metadata), ...words]);
}

/**
 * Returns the warnings only for a CatalogSource, because they are about OLM's pods and its poll. `fitToCatalogd` adds
 * the warnings for a ClusterCatalog.
 */
export function ifCatalogSource(catalog: EditableCatalog, ...warnings: string[]): string[] {
  return isClusterCatalog(catalog) ? [] : warnings;
}

// The schema keeps unknown fields, so that they are saved and restored too.
export const updateStrategy = z.looseObject({
  registryPoll: z.looseObject({ interval: z.string().nullish() }).nullish(),
});

const editableSource = catalogSource.extend({
  spec: catalogSource.shape.spec.unwrap().extend({ updateStrategy: updateStrategy.nullish() }).default({}),
});

export type EditableCatalog = z.infer<typeof editableSource> | ClusterCatalog;

/**
 * One write to a catalog, as parts of a merge patch in which null removes a key. If `spec` and `annotations` are both
 * absent, there is nothing to write.
 */
export interface Edit {
  /** `poll` is a CatalogSource's updateStrategy, or a ClusterCatalog's pollIntervalMinutes. */
  spec?: { image?: string; poll?: unknown };
  annotations?: Record<string, string | null>;
  /** Describes the catalog after the edit, in words that follow "The catalog is" or "The catalog would be". */
  result: string;
  warnings: string[];
  /** Returns more warnings. It is called after the write, so that it can't delay the write. It must not throw. */
  review?: () => Promise<string[]>;
}

export function imageToEdit(catalog: EditableCatalog): string {
  const image = imageOf(catalog);
  if (image) return image;
  const needed = isClusterCatalog(catalog) ? 'a spec.source.image.ref' : 'sourceType grpc and a spec.image';
  throw refusal(`The catalog runs no image. This command is for catalogs with ${needed}.`);
}

export async function getEditable(api: KubeApi, named: { namespace: string; name: string }): Promise<EditableCatalog> {
  const catalog = await api.get<EditableCatalog>(addressOf(named), named.namespace ? editableSource : clusterCatalog);
  if (catalog) return catalog;
  throw new PollerError('not-found', `The catalog ${argumentFor(named)} was deleted meanwhile.`);
}

export function lockToEdit(catalog: EditableCatalog): Lock | null {
  const { lock, problem } = readLock(catalog);
  if (problem) throw refusal(problem);
  return lock;
}

export function refusal(reason: string): PollerError {
  return new PollerError('refused', reason);
}

/**
 * Throws a refusal that says what to do, unless --force was given. With --force, returns the objection as a warning.
 */
export function unlessForced(force: boolean, objection: string, wayOut: string): string {
  if (!force) throw refusal(`${objection}. ${wayOut}.`);
  return `${objection}. The flag --force overrides that.`;
}
