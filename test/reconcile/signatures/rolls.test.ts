import { describe, expect, test } from 'vitest';
import { startRegistry } from '../../../lib/demo/registry/server.ts';
import { signaturesIn } from '../../support/signatures.ts';
import { MINUTE } from '../promotion/fleet.ts';
import { KEY, OTHER_KEY, signedTeam } from './signed-team.ts';

const held = (text) => ({ action: 'held', heldBy: 'signature', message: expect.stringContaining(text) });
const UNLOCKED = { unlocked: ['prod'] };

describe.each([
  ['a locked CatalogSource', {}],
  ['an unlocked CatalogSource', UNLOCKED],
  ['a locked ClusterCatalog', { v1: true }],
  ['an unlocked ClusterCatalog', { v1: true, ...UNLOCKED }],
])('%s', (_, kind) => {
  test('rolls only once the digest is signed, records the signer, and then asks no more', async () => {
    const team = await signedTeam(kind);
    const digest = team.push('2');
    expect(await team.sync()).toMatchObject({ ...held('is not signed'), enforced: !kind.unlocked });
    team.sign(OTHER_KEY, digest);
    expect(await team.sync()).toMatchObject(held('is wrongly signed'));
    expect(await team.serves()).toBe('1');

    team.sign(KEY, digest, { format: 'tag' });
    expect(await team.sync()).toMatchObject({ action: 'rolled' });
    expect(await team.serves()).toBe('2');
    const asked = team.lookups().length;
    await team.checks(12);
    const written = team.writes().length;
    await team.checks(2);
    expect([team.lookups().length, team.writes().length]).toEqual([asked, written]);
    const { items } = await team.run('history', 'main', '--served', '-o', 'json');
    expect(items).toMatchObject([{ signer: KEY.id }, { digest, signer: KEY.id }]);
    expect(team.endpoint.told.map(({ event }) => event)).toEqual(['rolled']);
  });

  test('is not rolled by an emergency approval', async () => {
    const team = await signedTeam(kind);
    const { out } = await team.run('approve', 'main', team.push('2'), '--now', '--reason', 'incident');
    expect(out).toContain('No approval passes a signature rule');
    expect(await team.sync()).toMatchObject(held('is not signed'));
    team.pushSigned('3');
    await team.checks(2);
    expect(await team.serves()).toBe('3');
  });

  test("is unknown while the signatures can't be read", async () => {
    const team = await signedTeam(kind);
    team.pushSigned('2');
    team.registry.intercept = ({ path }) => (path.includes('/manifests/sha256-') ? { status: 403 } : undefined);
    const { status, items } = await team.run('sync', '-o', 'json');
    expect([status, items]).toMatchObject([2, [{ unchecked: 'signature', heldBy: null }]]);
    expect(await team.serves()).toBe('1');
  });
});

test('every tick looks again in the first minutes, and only then is somebody notified, once', async () => {
  const team = await signedTeam({ prod: { catalogs: [{ name: 'main', interval: '24h' }] } });
  const tick = async () => {
    await team.advance(MINUTE);
    const job = { kind: 'tick', cluster: 'prod', scheduledAt: team.clock.now(), periodMs: MINUTE };
    const fleet = team.fleetWith(team.settings, { replacesControls: true });
    return (await fleet.run(job, { report() {}, waitUntil: team.clock.now() + MINUTE })).records[0];
  };
  await team.checks(2, 20 * MINUTE);
  team.push('2');
  await team.sync();
  for (const _ of [1, 2, 3, 4]) expect(await tick()).toMatchObject(held('is not signed'));
  expect(team.endpoint.told).toEqual([]);
  await tick();
  expect(await tick()).toBeUndefined();
  await team.checks(2);
  expect(team.endpoint.told).toMatchObject([{ event: 'signature-held', message: expect.stringContaining(KEY.id) }]);

  const next = team.push('3');
  await team.sync();
  team.sign(KEY, next);
  expect(await tick()).toMatchObject({ action: 'rolled' });
});

test('content that served unsigned before the rule is looked at once, and is no bypass', async () => {
  const team = await signedTeam({ signed: false });
  const asked = team.lookups().length;
  await team.checks(7);
  expect([team.lookups().length, team.endpoint.told]).toEqual([asked, []]);
});

test('a candidate that pulled another digest than the verified one is not promoted', async () => {
  const team = await signedTeam(UNLOCKED);
  const signed = team.pushSigned('2');
  const { content } = team.registry;
  const moveTag = (digest) => {
    const { mediaType, bytes } = content.manifest('index', digest);
    content.putManifest('index', 'latest', mediaType, bytes);
  };
  const unsigned = team.push('3', {}, 'other');
  // The node's pull gets the unsigned digest, and the poller only ever sees the signed one.
  team.registry.intercept = () => void moveTag(signed);
  team.cluster.intercept = () => void moveTag(unsigned);
  expect(await team.sync()).toMatchObject({ action: 'failed', failure: 'signature' });
  expect(await team.serves()).toBe('1');
});

test.each(['olm', 'recreate'])('the %s strategy is held, since OLM pulls the tag itself', async (strategy) => {
  const team = await signedTeam({ ...UNLOCKED, prod: { catalogs: [{ name: 'main', strategy }] } });
  team.pushSigned('2');
  expect(await team.sync()).toMatchObject(held('needs the surge strategy'));
});

test.each([
  ['never signed', false, [{ message: expect.stringContaining('it has no valid signature') }]],
  ['signed since the last check', true, []],
])('a restart that pulls a digest that was %s is reported truthfully', async (_, signs, told) => {
  const team = await signedTeam(UNLOCKED);
  const digest = team.push('2');
  await team.sync();
  if (signs) team.sign(KEY, digest);
  const [{ metadata }] = team.cluster.list('pods', 'olm');
  await team.cluster.request('DELETE', `/api/v1/namespaces/olm/pods/${metadata.name}`);
  for (const _ of [1, 2, 3]) await team.advance(5000);
  await team.checks(2);
  expect([await team.serves(), team.told('bypassed')]).toMatchObject(['2', told]);
});

test("another writer's change of a locked spec to an unsigned digest is a bypass", async () => {
  const team = await signedTeam();
  const digest = team.push('2');
  await team.edit({ spec: { image: `${team.registry.host}/index@${digest}` } });
  for (const _ of [1, 2, 3]) await team.advance(5000);
  await team.checks(2);
  expect(team.told('bypassed')).toMatchObject([{ message: expect.stringContaining('it has no valid signature') }]);
});

test.each([
  ['a delay', { prod: { rollAfter: '10m' } }],
  ['after', { before: { staging: {} }, prod: { after: ['staging'], soak: '10m' } }],
])('with %s, an unsigned digest does not keep back the signed one before it', async (_, options) => {
  const team = await signedTeam(options);
  team.pushSigned('2');
  await team.checks(2);
  team.push('3');
  await team.checks(2);
  // Both are due by the next check of prod.
  for (const _ of [1, 2, 3]) {
    await team.advance(5 * MINUTE);
    if (options.before) await team.sync('staging');
  }
  await team.checks(2);
  expect(await team.serves()).toBe('2');
  expect(await team.sync()).toMatchObject(held('is not signed'));
});

describe('a rollback', () => {
  async function crashing(options) {
    const team = await signedTeam(options);
    team.remove(team.first);
    team.pushSigned('2', { behaviour: 'crash-after:90' });
    expect(await team.sync()).toMatchObject({ action: 'rolled' });
    await team.checks(4);
    return team;
  }

  test('goes to a digest that was verified when it served, although its signature has gone', async () => {
    const team = await crashing();
    expect(team.image()).toContain(team.first);
  });

  test('is held if that digest was never signed, and a signed fix still rolls', async () => {
    const team = await crashing({ signed: false });
    expect(await team.sync()).toMatchObject({ heldBy: 'signature', next: team.first });
    const fix = team.pushSigned('3');
    await team.checks(2);
    expect(team.image()).toContain(fix);
  });
});

test('signatures are read from the mirror that gave the image, with its credentials', async () => {
  const team = await signedTeam();
  const mirror = await startRegistry({ auth: { scheme: 'bearer', users: { robot: 'secret' } } });
  try {
    const digest = team.pushSigned('2');
    for (const one of [team.first, digest]) {
      const { mediaType, bytes } = team.registry.content.manifest('index', one);
      mirror.content.putManifest('index', 'latest', mediaType, bytes);
    }
    for (const [name, bytes] of team.registry.content.blobs) mirror.content.blobs.set(name, bytes);
    const auths = { [mirror.host]: { auth: btoa('robot:secret') } };
    team.cluster.create('secrets', {
      metadata: { namespace: 'olm', name: 'pull' },
      type: 'kubernetes.io/dockerconfigjson',
      data: { '.dockerconfigjson': btoa(JSON.stringify({ auths })) },
    });
    await team.edit({ spec: { secrets: ['pull'] } });
    for (const _ of [1, 2, 3]) await team.advance(5000);
    const registries = { mirrors: [{ source: team.registry.host, mirrors: [mirror.host] }] };
    const sync = () => team.sync('prod', { prod: { ...team.settings.prod, registries } });
    expect(await sync()).toMatchObject(held(`not signed on the mirror ${mirror.host}`));
    signaturesIn(mirror).sign(KEY, digest);
    expect(await sync()).toMatchObject({ action: 'rolled' });
  } finally {
    await mirror.stop();
  }
});
