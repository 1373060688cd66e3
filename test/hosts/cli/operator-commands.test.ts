import { expect, test } from 'vitest';
import { manual, stagingAndProd, vendorEstate } from '../../reconcile/plans/vendors.ts';

const ours = ({ metadata }) =>
  Object.keys(metadata.annotations ?? {}).filter((key) => key.startsWith('catalog-poller/'));

test.each([
  [['operator/widget'], 'Name the version to approve. The version that awaits approval is "1.1.0".'],
  [['operator/widget', 'latest'], '"latest" is not a whole version'],
  [['operator/widget', '1.0.0'], 'widget is on 1.0.0 already'],
  [['operator/widget', '1.1.0', '--now'], 'Say why with --reason'],
  [['operator/widgit', '1.1.0'], 'No Subscription has the package "widgit"'],
  [['operator/', '1.1.0'], 'as operator/PACKAGE'],
  [['operator/gear', '1.1.0'], 'the Subscription gear/gear is Automatic'],
])('approve %j is refused, and says why', async (args, error) => {
  const estate = await vendorEstate(
    { prod: { runs: [manual('widget'), 'gear'] } },
    { widget: ['1.0.0'], gear: ['1.0.0'] },
  );
  await estate.offer({ widget: ['1.0.0', '1.1.0'] });
  const { status, err } = await estate.command('approve', ...args);
  expect([status, err]).toEqual([2, expect.stringContaining(error)]);
  expect(estate.worlds.prod.cluster.list('subscriptions').flatMap(ours)).toEqual([]);
});

test('approve refuses to guess among clusters or namespaces, and takes the name of the pending CSV', async () => {
  const estate = await stagingAndProd({ runs: [manual('widget'), manual('widget', { namespace: 'other' })] });
  await estate.offer({ widget: ['1.0.0', '1.1.0'] });
  const approve = (...more) => estate.command('approve', 'operator/widget', 'widget.v1.1.0', ...more);
  expect((await approve()).err).toContain('is on several clusters: staging, prod');
  expect((await approve('--cluster', 'prod')).err).toContain('several namespaces: other, widget');
  const { items } = await approve('--cluster', 'prod', '-n', 'other', '-o', 'json');
  expect(items).toMatchObject([{ cluster: 'prod', namespace: 'other', package: 'widget', approved: '1.1.0' }]);
  expect(estate.worlds.prod.cluster.list('subscriptions').map(ours)).toEqual([['catalog-poller/approval'], []]);
});

test('an approval of another version than the pending one lets nothing through', async () => {
  const estate = await vendorEstate({ prod: {} });
  await estate.offer({ widget: ['1.0.0', '1.1.0'] });
  expect((await estate.command('approve', 'operator/widget', '1.5.0')).out).toContain(
    'widget 1.5.0 is approved, but OLM offers widget 1.1.0',
  );
  await estate.run(4);
  expect(estate.versionOn('prod')).toBe('1.0.0');
});

test("a hold says if it can't be enforced, and one with an end ends", async () => {
  const estate = await vendorEstate(
    { prod: { runs: [manual('widget'), 'gear'], operators: [{ package: '*', upgrade: 'auto' }] } },
    { widget: ['1.0.0'], gear: ['1.0.0'] },
  );
  const automatic = await estate.command('hold', 'operator/gear', '-o', 'json');
  expect(automatic.err).toContain("can't be enforced, because the Subscription is Automatic");
  expect(automatic.items).toMatchObject([{ held: true, enforced: false }]);

  expect(await estate.command('hold', 'operator/widget', '--for', '20m')).toMatchObject({ status: 0, err: '' });
  await estate.offer({ widget: ['1.0.0', '1.1.0'] });
  await estate.run(10);
  const { out } = await estate.command('operators');
  expect(out).toMatch(/widget +widget +widget +stable +1.0.0 .* awaits-approval +1.1.0/);
  expect(out).toContain('1.1.0 awaits approval. Waiting for: widget is on hold until');
  await estate.run(14);
  expect(estate.versionOn('prod')).toBe('1.1.0');
});
