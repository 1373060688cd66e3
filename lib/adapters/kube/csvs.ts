import { deflateRawSync, inflateRawSync } from 'node:zlib';
import pLimit from 'p-limit';
import * as z from 'zod';
import { type KnownCsv, phasesMatch, recheckPlan } from '../../domain/health/csv-recheck.ts';
import { type ClusterServiceVersion, clusterServiceVersion } from '../../domain/olm/cluster-service-version.ts';
import { COPIED_FROM, OPERATOR_NAMESPACE } from '../../domain/olm/labels.ts';
import type { Subscription } from '../../domain/olm/subscription.ts';
import type { KubeApi, ReadOptions } from './api.ts';
import type { Connection } from './connection.ts';
import { CSVS } from './resources.ts';

/** Selects the CSVs that are not copies. A CSV can be a megabyte, and OLM copies it to every namespace. */
const ORIGINALS = { labelSelector: `!${COPIED_FROM}` };
/**
 * Validates a CSV's name before it goes into a selector. A Subscription's status can hold any text, and the API server
 * refuses a selector that it can't parse.
 */
const OBJECT_NAME = /^[a-z0-9][a-z0-9.-]{0,252}$/;
const READS_AT_ONCE = 8;
const NO_APIS = { owned: [], required: [] };

/**
 * Keeps only the parts of a CSV that health is judged from. Annotations are large, because they hold example manifests.
 */
const slimCsv = clusterServiceVersion.transform(({ kind, metadata, spec, status }): ClusterServiceVersion => {
  const annotations = { [OPERATOR_NAMESPACE]: metadata.annotations[OPERATOR_NAMESPACE] ?? '' };
  return {
    kind,
    metadata: { ...metadata, annotations },
    spec: {
      ...spec,
      customresourcedefinitions: NO_APIS,
      apiservicedefinitions: NO_APIS,
      install: { spec: { deployments: spec.install.spec.deployments } },
      webhookdefinitions: undefined,
    },
    status: { ...status, requirementStatus: [] },
  };
});

const versioned = z.object({
  metadata: z.object({ namespace: z.string(), name: z.string(), resourceVersion: z.string() }),
});

interface Named {
  namespace: string;
  name: string;
}

/** The CSVs that have been read, keyed by `namespace/name`. */
type Known = Map<string, KnownCsv>;

/**
 * The CSVs last read from each cluster, by namespace. They are compressed, because a daemon may keep tens of thousands.
 */
const readings = new WeakMap<Connection, Map<string, { at: number; packed: Buffer }>>();

/**
 * Lists the CSVs that are not copies, with only the fields that health is judged from. The first call lists them from
 * the API server's cache. Later calls on the same connection fetch only the CSVs that changed.
 *
 * A change of phase shows at once. If a CSV that has long been Succeeded fails and recovers between two calls, its
 * conditions may show that only after `RECHECK_PERIOD`. With `exact` they show it at once, but more data is read.
 */
export async function listOriginalCsvs(
  api: KubeApi,
  subscriptions: Subscription[],
  namespace?: string,
  { exact = false } = {},
): Promise<ClusterServiceVersion[]> {
  const now = api.clock.now();
  const ofCluster = readings.get(api.connection) ?? new Map<string, { at: number; packed: Buffer }>();
  readings.set(api.connection, ofCluster);
  const last = ofCluster.get(namespace ?? '');
  const before: KnownCsv[] = last
    ? JSON.parse(inflateRawSync(last.packed).toString())
    : (await listOriginals(api, namespace, slimCsv)).map((csv) => ({ csv, checkedAt: now }));
  const known: Known = new Map(before.map((one) => [keyOf(one.csv.metadata), one]));
  if (last) await refresh(api, known, { namespace, exact, now, lastAt: last.at });

  // The cache may lag behind the Subscriptions, which were read from etcd.
  const missing = subscriptions.flatMap(({ metadata, status }) =>
    [...new Set([status.installedCSV, awaitsPerson(status) ? '' : status.currentCSV])]
      .map((name) => ({ namespace: metadata.namespace, name }))
      .filter((named) => OBJECT_NAME.test(named.name) && !known.has(keyOf(named))),
  );
  await fetchInto(api, known, missing, now);

  const all = [...known].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, one]) => one);
  ofCluster.set(namespace ?? '', { at: now, packed: Buffer.from(deflateRawSync(JSON.stringify(all), { level: 1 })) });
  return all.map(({ csv }) => csv);
}

/** Whether the Subscription's InstallPlan waits for approval. Its new CSV doesn't exist yet, and may not for weeks. */
function awaitsPerson({ conditions }: Subscription['status']): boolean {
  return conditions.some(({ type, reason }) => type === 'InstallPlanPending' && reason === 'RequiresApproval');
}

/**
 * Lists the CSVs that are not copies, from the API server's cache. Up to Kubernetes 1.30, an uncached list reads every
 * copy from etcd.
 */
export function listOriginals<T>(
  api: KubeApi,
  namespace: string | undefined,
  schema: z.ZodType<T>,
  options: ReadOptions = {},
): Promise<T[]> {
  return api.listCached({ resource: CSVS, namespace }, schema, { ...ORIGINALS, ...options });
}

/**
 * Reads one CSV from etcd, so the result is never stale. The request is a list of one name, which reads only that key
 * and needs no right to `get`.
 */
export async function readOriginal<T>(
  api: KubeApi,
  { namespace, name }: Named,
  schema: z.ZodType<T>,
  options: ReadOptions = {},
): Promise<T | undefined> {
  if (!OBJECT_NAME.test(name)) return undefined;
  const selectors = { ...ORIGINALS, fieldSelector: `metadata.name=${name}` };
  return (await api.list({ resource: CSVS, namespace }, schema, { ...selectors, ...options }))[0];
}

/**
 * Brings `known` up to date. The API server's cache is used only to choose which CSVs to read again. Those are read
 * from etcd, so a stale cache can't undo a change.
 */
async function refresh(
  api: KubeApi,
  known: Known,
  { namespace, exact, now, lastAt }: { namespace: string | undefined; exact: boolean; now: number; lastAt: number },
): Promise<void> {
  const { due, compareAll } = recheckPlan([...known.values()], lastAt, now);
  const changed: Named[] = [];
  await pLimit(READS_AT_ONCE).map(due, async (one) => {
    const { metadata } = one.csv;
    const current = await readOriginal(api, metadata, versioned, { metadataOnly: true });
    if (current?.metadata.resourceVersion === metadata.resourceVersion) one.checkedAt = now;
    else changed.push(metadata);
  });
  await fetchInto(api, known, changed, now);

  // Compare phases first, because table rows are tiny. Rows have no namespace or resourceVersion, so on a mismatch the
  // metadata is listed, although that includes the large annotations.
  if (!exact && !compareAll) {
    const rows = await api.cachedColumns({ resource: CSVS, namespace }, ['Name', 'Phase'], ORIGINALS);
    if (rows && phasesMatch([...known.values()], rows)) return;
  }
  const listed = (await listOriginals(api, namespace, versioned, { metadataOnly: true })).map((one) => one.metadata);
  const keys = new Set(listed.map(keyOf));
  const differing = listed.filter((one) => known.get(keyOf(one))?.csv.metadata.resourceVersion !== one.resourceVersion);
  const gone = [...known].filter(([key]) => !keys.has(key)).map(([, { csv }]) => csv.metadata);
  await fetchInto(api, known, [...differing, ...gone], now);
}

async function fetchInto(api: KubeApi, known: Known, names: Named[], now: number): Promise<void> {
  await pLimit(READS_AT_ONCE).map(names, async (named) => {
    const csv = await readOriginal(api, named, slimCsv);
    if (csv) known.set(keyOf(named), { csv, checkedAt: now });
    else known.delete(keyOf(named));
  });
}

function keyOf({ namespace, name }: Named): string {
  return `${namespace}/${name}`;
}
