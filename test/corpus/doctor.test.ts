import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../support/command.ts';

async function errorsIn(name) {
  const { items } = await command(['doctor', '-f', join(process.env.CORPUS, 'cluster', `${name}.json`), '-o', 'json']);
  const errors = items.filter(({ severity }) => severity === 'error');
  expect(items.slice(0, errors.length)).toEqual(errors);
  return errors;
}

test("a quota in the catalog's namespace is the cause, whatever the Subscription blames", async () => {
  expect(await errorsIn('unpack-blocked-by-quota')).toMatchObject([
    { code: 'unpack-quota', object: { namespace: 'olm' }, symptoms: [expect.stringContaining('tenant/demo')] },
  ]);
});

test('Pod Security is the cause, and all that misleads is folded under it', async () => {
  const errors = await errorsIn('upgrade-blocked-by-pod-security');
  expect(errors).toMatchObject([{ code: 'operator-pod-security' }]);
  expect(errors[0].evidence[0]).toContain('hostNetwork');
  expect(errors[0].symptoms.join()).toMatch(/not referenced by a subscription.*BundleUnpacking.*AtLatestKnown/);
});

test.each(['catalog-plain', 'catalog-extracted'])('%s has no error', async (name) => {
  expect(await errorsIn(name)).toEqual([]);
});

test('a CSV that waits for its finalizer comes before the namespace that waits for the CSV', async () => {
  expect(
    await command(['doctor', '-f', join(process.env.CORPUS, 'reports/csv-finalizer-stuck.yaml'), '-o', 'json']),
  ).toMatchObject({
    status: 1,
    items: ['kiln.v1.0.0', 'ops'].map((name) => ({ code: 'deletion-stuck', object: { name } })),
  });
});

// The exit status, and the one finding: its code, its object's name, its headline and its remedy.
test.each([
  ['update-pod-stuck', 1, 'update-pod-stuck', 'acme', /acme-b is stuck/, /--fix/],
  ['ready-catalog-fails-to-list', 1, 'catalog-unreachable', 'hub', /olm\/hub.*times out/, /olm.catalogSource=hub/],
  ['stale-resolution-failure', 0, 'stale-condition', 'widget', /probably stale.*READY.*Succeeded/, /needs nothing/],
  [
    'deleted-catalog-still-cached',
    1,
    'stale-catalog-cache',
    'gone',
    /is gone.*stale/,
    /restart OLM's catalog operator/,
  ],
  ['v1-no-status', 1, 'cause-unknown', 'kiln', /has not answered/, /operator-controller's pod/],
  ['v1-rollout-stuck', 1, 'cause-unknown', 'kiln', /rollout does not finish/, /-n kiln get deploy/],
  ['subscription-on-copied-csv', 1, 'subscription-on-copy', 'kiln', /runs nothing in ops/, /delete this Subscription/],
  ['copied-csv-collected-with-neighbour', 1, 'csv-missing', 'kiln', /not among the objects/, /get csv kiln.v1.0.0/],
  ['owner-conflict-loop', 1, 'api-owned-twice', 'kiln.v4.2.4', /ops\/kiln.v4.2.1/, /delete csv kiln.v4.2.1/],
  ['unbound-csv-no-condition', 1, 'orphan-csv', 'kiln.v1.0.0', /No Subscription owns/, /delete csv kiln.v1.0.0/],
  ['subscription-alone', 0, 'needs-approval', 'widget', /waiting won't help/, /-n ops patch installplan\/install-a /],
  ['unpack-deadline-old-olm', 1, 'unpack-deadline', 'install-a', /deadline/, /delete the failed Job too/],
  [
    'service-account-of-old-csv',
    1,
    'requirements-not-met',
    'widget.v1.1.0',
    /exists, but the old CSV/,
    /patch serviceaccount widget/,
  ],
  ['immutable-selector', 1, 'immutable-selector', 'widget.v1.1.0', /selector/, /delete deployment widget-controller/],
  [
    'catalog-refused-by-pod-security',
    1,
    'catalog-unreachable',
    'acme',
    /Pod Security/,
    /grpcPodConfig.securityContextConfig/,
  ],
  [
    'slow-catalog-killed-by-probe',
    1,
    'catalog-unreachable',
    'acme',
    /too slowly.*startup probe/,
    /^(?!.*--to previous).*cache/,
  ],
])('the report %s', async (file, status, code, name, message, remedy) => {
  expect(
    await command(['doctor', '-f', join(process.env.CORPUS, 'reports', `${file}.yaml`), '-o', 'json']),
  ).toMatchObject({
    status,
    items: [{ code, object: { name }, message: expect.stringMatching(message), remedy: expect.stringMatching(remedy) }],
  });
});
