// Follows cluster-olm-operator's pkg/controller/incompatible_operator_controller.go.

import { gunzipSync } from 'node:zlib';
import * as z from 'zod';
import type { KubeApi } from '../../adapters/kube/api.ts';
import { CLUSTER_EXTENSIONS, SECRETS } from '../../adapters/kube/resources.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import type { Operator } from '../../domain/health/operator.ts';
import { count, part, strings, text } from '../../domain/olm/lenient.ts';
import { type InstalledRelease, installedBundle } from '../../domain/readiness/installed.ts';

const OBJECT_SETS = { ...CLUSTER_EXTENSIONS, plural: 'clusterobjectsets' };
const RELEASES = { resource: SECRETS, namespace: 'openshift-operator-controller' };
const PREFIX = 'olm.operatorframework.io';
const BUNDLE_NAME = `${PREFIX}/bundle-name`;
const PROPERTIES = 'olm.properties';
const RELEASE_BYTES = 128 * 2 ** 20;

const objectSet = z.object({
  metadata: part({ annotations: strings }),
  spec: part({ lifecycleState: text, revision: count }),
});
const secret = z.object({ metadata: part({ name: text, labels: strings }), data: strings });
const release = z.object({ labels: strings, chart: part({ metadata: part({ annotations: strings }) }) });

/**
 * Reads the bundle that OLM v1 has installed for a ClusterExtension, because the extension's status lacks the bundle's
 * properties. Throws if the bundle can't be found.
 */
export async function readExtensionBundle(api: KubeApi, { name, installed }: Operator): Promise<InstalledRelease[]> {
  const applied = await fromObjectSets(api, name);
  if (applied) return [applied];
  const deployed = await fromHelmRelease(api, name);
  // Use the Helm release only if it is for the installed bundle. An old release may remain from before OLM v1 moved to
  // ClusterObjectSets, which this account may be unable to list.
  if (deployed && (!installed || deployed.name === installed.name)) return [deployed];
  if (!installed) return [];
  throw new PollerError(
    'not-found',
    `Neither a ClusterObjectSet that this account may list, nor a Helm release in namespace ${RELEASES.namespace}, holds ${installed.name}.`,
  );
}

async function fromObjectSets(api: KubeApi, name: string): Promise<InstalledRelease | undefined> {
  const labelSelector = `${PREFIX}/owner-kind=ClusterExtension,${PREFIX}/owner-name=${name}`;
  const sets = await api.list({ resource: OBJECT_SETS }, objectSet, { labelSelector }).catch((error: unknown) => {
    // Ignore `forbidden` too, because the server answers 403 even if the API doesn't exist.
    if (hasCode(error, 'not-found', 'forbidden')) return [];
    throw error;
  });
  const [latest] = sets
    .filter(({ spec }) => spec.lifecycleState === 'Active')
    .sort((a, b) => (b.spec.revision ?? 0) - (a.spec.revision ?? 0));
  const annotations = latest?.metadata.annotations;
  return annotations && installedBundle(annotations[BUNDLE_NAME] ?? name, annotations[PROPERTIES]);
}

/**
 * Reads the bundle from its Helm release, which is gzipped JSON split over Secrets. The Secret with the first chunk
 * names the others.
 */
async function fromHelmRelease(api: KubeApi, name: string): Promise<InstalledRelease | undefined> {
  const labelSelector = `owner=operator-controller,type=index,status=deployed,name=${name}`;
  const [index] = (await api.list(RELEASES, secret, { labelSelector })).sort(
    (a, b) => Number(b.metadata.labels.version) - Number(a.metadata.labels.version),
  );
  if (!index) return undefined;
  const bytesOf = (base64 = ''): Buffer => Buffer.from(base64, 'base64');
  const others = readJson(z.array(z.string().min(1)), bytesOf(index.data.extraChunks)) ?? [];
  const chunks = [index, ...(await Promise.all(others.map((one) => api.get({ ...RELEASES, name: one }, secret))))];
  const found = unpacked(Buffer.concat(chunks.map((one) => bytesOf(one?.data.chunk))));
  if (found) return installedBundle(found.labels[BUNDLE_NAME] ?? name, found.chart.metadata.annotations[PROPERTIES]);
  const message = `The Secret ${RELEASES.namespace}/${index.metadata.name} holds no Helm release that can be read.`;
  throw new PollerError('bad-response', message);
}

function unpacked(bytes: Buffer): z.infer<typeof release> | undefined {
  try {
    return readJson(release, gunzipSync(bytes, { maxOutputLength: RELEASE_BYTES }));
  } catch {
    return undefined;
  }
}
