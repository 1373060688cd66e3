import { expect, test } from 'vitest';
import { command } from '../../support/command.ts';
import { estateOf } from './estate.ts';
import { fleetOf, MINUTE } from './fleet.ts';

const OLM = '/apis/operators.coreos.com/v1alpha1/namespaces';
const NIGHT = '0 3 * * *; 1h; UTC';
const VENDOR = { 'olm.catalogImageTemplate': 'registry.example/index:v{kube_major_version}' };
const OPT_IN =
  'Set installPlanApproval to Manual on that Subscription and annotate it with catalog-poller/upgrade=auto';

const pair = (prod = {}) => ({ staging: {}, prod: { after: ['staging'], soak: '10m', ...prod } });
const unlocked = (prod, options) => fleetOf(pair(prod), { unlocked: ['prod'], ...options });

function makeManual({ worlds }, namespace, name, annotations = {}) {
  const patch = { metadata: { annotations }, spec: { installPlanApproval: 'Manual' } };
  return worlds.prod.cluster.request('PATCH', `${OLM}/${namespace}/subscriptions/${name}`, patch);
}

/** Has OLM replace the catalog's pod, which pulls the tag. */
async function restart(fleet) {
  const { cluster } = fleet.worlds.prod;
  for (const { metadata } of cluster.list('pods', 'olm'))
    await cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${metadata.name}`);
  for (const _ of [1, 2, 3]) await fleet.advance(MINUTE);
  await fleet.sync('prod');
  expect(fleet.served('prod')).toBe('2');
}

test('with only Manual Subscriptions, after needs no lock and holds no roll', async () => {
  const fleet = await unlocked();
  await makeManual(fleet, 'operators', 'widget');
  const { out } = await fleet.command('status');
  expect(out).not.toMatch(/enforced|lock/);
  fleet.push('2');

  expect(await fleet.sync('prod')).toMatchObject({ action: 'rolled', enforced: true, heldBy: null });
});

test('a catalog with no Subscription needs no lock either', async () => {
  const fleet = await unlocked({}, { subscribed: false });
  fleet.push('2');
  expect(await fleet.sync('prod')).toMatchObject({ action: 'rolled', enforced: true });
});

test('an Automatic Subscription beside a Manual one waits for approval too', async () => {
  const fleet = await unlocked({}, { packages: { widget: ['1.0.0'], gadget: ['1.0.0'] } });
  await fleet.operator('prod', 'gadget');
  expect((await fleet.sync('prod')).message).toContain('Automatic Subscriptions operators/gadget');
  await makeManual(fleet, 'operators', 'gadget');
  expect((await fleet.sync('prod')).enforced).toBe(true);
});

test('an Automatic Subscription is named once, with both ways out, with or without drift', async () => {
  const fleet = await unlocked();
  const advice = `Automatic Subscription operators/widget. ${OPT_IN}. Alternatively, run \`catalog-poller lock olm/main --cluster prod\``;
  expect(await fleet.command('status')).toMatchObject({ status: 0, out: expect.stringContaining(advice) });
  fleet.push('2');
  const record = await fleet.sync('prod');
  expect(record).toMatchObject({ action: 'held', heldBy: 'after', enforced: false });
  expect(record.message.split(advice)).toHaveLength(2);

  await restart(fleet);
  expect(fleet.news('bypassed')).toMatchObject([{ message: expect.stringMatching(/operators\/widget.*Manual.*lock/) }]);
});

test('content that after held is no bypass once the Subscription is Manual', async () => {
  const fleet = await unlocked();
  fleet.push('2');
  await fleet.sync('prod');
  await makeManual(fleet, 'operators', 'widget');
  await restart(fleet);
  expect(fleet.news('bypassed')).toEqual([]);
});

test('an observed vendor catalog is reported as not enforced, and nothing advises a lock', async () => {
  const fleet = await unlocked();
  await fleet.edit('prod', { metadata: { annotations: { ...VENDOR, 'catalog-poller/mode': 'observe' } } });
  const record = await fleet.sync('prod');
  expect(record).toMatchObject({ mode: 'observe', enforced: false, message: expect.stringContaining(`${OPT_IN}.`) });
  expect((await fleet.command('status')).out).not.toContain('lock');
});

test('Subscriptions that cannot be read are unknown, and nothing rolls', async () => {
  const fleet = await unlocked();
  await makeManual(fleet, 'operators', 'widget');
  fleet.worlds.prod.cluster.intercept = ({ path }) => (path.includes('subscriptions') ? { status: 403 } : undefined);
  fleet.push('2');
  expect(await fleet.sync('prod')).toMatchObject({ action: 'none', unchecked: 'after', enforced: null });
  expect(fleet.served('prod')).toBe('1');
});

test.each([
  ["the cluster's window", { window: NIGHT }, true],
  ["the catalog's own window", { catalogs: [{ name: 'main', window: NIGHT }] }, false],
  ["a gate beside the cluster's window", { window: NIGHT, gate: 'manual' }, false],
  ["a delay beside the cluster's window", { window: NIGHT, rollAfter: '1h' }, false],
])(
  'with Manual Subscriptions and %s, a pull of the tag is judged by what the plans enforce',
  async (_, settings, enforced) => {
    const fleet = await unlocked(settings);
    await makeManual(fleet, 'operators', 'widget');
    fleet.push('2');
    const record = await fleet.sync('prod');
    expect(record).toMatchObject({ action: 'held', enforced });
    expect(record.message.includes('catalog-poller lock')).toBe(!enforced);

    await restart(fleet);
    expect(fleet.news('bypassed')).toHaveLength(enforced ? 0 : 1);
  },
);

test('a caller with no config file does not guess whose a recorded window is', async () => {
  const fleet = await unlocked({ window: NIGHT });
  await makeManual(fleet, 'operators', 'widget');
  const { items } = await command(['status', '-o', 'json'], { KUBECONFIG: fleet.worlds.prod.kubeconfigPath });
  expect(items).toMatchObject([{ enforced: null, message: expect.not.stringContaining('lock') }]);
});

test.each([
  ['has opted in by annotation', { 'catalog-poller/upgrade': 'auto' }, {}, '2'],
  ['has opted in by config', {}, { operators: [{ package: 'widget', upgrade: 'auto' }] }, '2'],
  ['has not opted in', {}, {}, '1'],
  ['has opted in, but is Automatic', null, { operators: [{ package: '*', upgrade: 'auto' }] }, '1'],
])('on a locked catalog, a crash of an operator that %s', async (_, annotations, prod, served) => {
  const runs = ['widget', 'gadget'];
  const estate = await estateOf(
    { staging: { runs }, prod: { ...pair(prod).prod, runs } },
    { widget: ['1.0.0'], gadget: ['1.0.0'] },
  );
  if (annotations) await makeManual(estate, 'widget', 'widget', annotations);
  estate.pods['widget 1.1.0'] = 'crash';
  estate.release({ widget: ['1.0.0', '1.1.0'], gadget: ['1.0.0', '1.0.1'] });
  await estate.run(24, { every: 4 });

  expect(estate.served('prod')).toBe(served);
  expect(estate.versionOn('prod', 'gadget')).toBe(served === '2' ? '1.0.1' : '1.0.0');
  expect([...estate.installed.prod]).not.toContain('widget.v1.1.0');
});

test('a forecast is made again when its operator withdraws the opt-in', async () => {
  const estate = await estateOf(
    { staging: { runs: ['widget', 'gadget'] }, prod: { ...pair().prod, runs: ['widget', 'gadget'] } },
    { widget: ['1.0.0'], gadget: ['1.0.0'] },
  );
  await makeManual(estate, 'widget', 'widget', { 'catalog-poller/upgrade': 'auto' });
  estate.pods['widget 1.1.0'] = 'crash';
  estate.release({ widget: ['1.0.0', '1.1.0'], gadget: ['1.0.0', '1.0.1'] });
  expect((await estate.run(6)).waitingFor).toContain('gadget');
  await makeManual(estate, 'widget', 'widget', { 'catalog-poller/upgrade': 'manual' });

  expect((await estate.run(20, { every: 4 })).waitingFor).toContain('widget');
  expect(estate.served('prod')).toBe('1');
});
