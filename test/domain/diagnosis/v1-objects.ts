// A ClusterCatalog and a ClusterExtension, for tests to break.

import { objectsIn } from '../../../lib/adapters/saved/documents.ts';
import { diagnose } from '../../../lib/domain/diagnosis/diagnose.ts';
import { ObjectSnapshot } from '../../../lib/domain/diagnosis/snapshot.ts';
import { condition, EARLIER, NOW } from './objects.ts';

export const DIGEST = `sha256:${'a'.repeat(64)}`;
export const TAG = 'example.com/index:1';
export const apiVersion = 'olm.operatorframework.io/v1';
export const progressing = (message) => condition('Progressing', message ? 'Retrying' : 'Succeeded', message);
export const justWritten = { managedFields: [{ subresource: 'status', time: NOW }] };

export const catalog = (
  message,
  { serving = true, image = { ref: TAG, pollIntervalMinutes: 5 }, spec, metadata } = {},
) => ({
  apiVersion,
  kind: 'ClusterCatalog',
  metadata: { name: 'main', uid: 'c', creationTimestamp: EARLIER, ...metadata },
  spec: { source: { type: 'Image', image }, ...spec },
  status: {
    conditions: [progressing(message), ...(serving ? [condition('Serving')] : [])],
    resolvedSource: serving ? { image: { ref: `example.com/index@${DIGEST}` } } : undefined,
  },
});
export const extension = (message, { installed = false, metadata, conditions = [], ...source } = {}) => ({
  apiVersion,
  kind: 'ClusterExtension',
  metadata: { name: 'demo', uid: 'e', creationTimestamp: EARLIER, ...metadata },
  spec: {
    namespace: 'ops',
    serviceAccount: { name: 'installer' },
    source: { catalog: { packageName: 'demo', ...source } },
  },
  status: {
    conditions: [progressing(message), condition('Installed', '', '', installed ? 'True' : 'False'), ...conditions],
    install: installed ? { bundle: { name: 'demo.v1', version: '1.0.0' } } : undefined,
  },
});

export const snapshotOf = (objects, dump) =>
  new ObjectSnapshot(
    objectsIn(JSON.stringify(objects), 'test'),
    dump ? undefined : { now: Date.parse(NOW), covers: () => true },
  );
export const examine = (objects, { dump, ...focus } = {}) =>
  diagnose(snapshotOf(objects, dump), { namespaces: [], ...focus })?.findings;
