import { expect, test } from 'vitest';
import { listSubscribed } from '../../../lib/adapters/kube/operators.ts';
import { PollerError } from '../../../lib/base/errors.ts';
import { csv, NOW, ran, subscription } from '../../domain/health/objects.ts';

/** A cluster with a healthy operator in each of twelve namespaces. */
function cluster(error) {
  const everywhere = (object) =>
    Array.from({ length: 12 }, (_, index) => ({ ...object, metadata: { ...object.metadata, namespace: `n${index}` } }));
  const objects = {
    subscriptions: everywhere(subscription('a')),
    clusterserviceversions: everywhere(csv('a.v1', [ran(60)])),
  };
  const details = [];
  async function list({ resource: { plural }, namespace = '*' }) {
    if (objects[plural]) return objects[plural];
    details.push(`${plural} ${namespace}`);
    if (error) throw new PollerError(error, 'No.');
    return [];
  }
  return { api: { list, listCached: list, clock: { now: () => NOW }, connection: {} }, details };
}

test.each([
  ['none', () => false, []],
  ['one', ({ namespace }) => namespace === 'n3', ['pods n3', 'installplans n3']],
  ['twelve', () => true, ['pods *', 'installplans *']],
])('the lists that are added when detail is wanted for %s of the healthy operators', async (_, wanted, lists) => {
  const { api, details } = cluster();
  await listSubscribed(api, NOW, { wantsDetail: wanted });
  expect(details).toEqual(lists);
});

test('a refused list of details is left out, and one that fails is an error', async () => {
  const all = { wantsDetail: () => true };
  expect(await listSubscribed(cluster('forbidden').api, NOW, all)).toHaveLength(12);
  await expect(listSubscribed(cluster('unreachable').api, NOW, all)).rejects.toThrow('No.');
});
