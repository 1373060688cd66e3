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
