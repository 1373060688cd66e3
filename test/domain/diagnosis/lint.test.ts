import { expect, test } from 'vitest';
import { buildImage } from '../../../lib/demo/images.ts';
import { oneCatalog } from '../../reconcile/one-catalog.ts';
import { codesOf, examine } from './objects.ts';

const TAG = { sourceType: 'grpc', image: 'example.com/index:1' };
const every = (interval) => ({ ...TAG, updateStrategy: { registryPoll: { interval } } });
const lint = (spec, annotations = {}, rest = {}) =>
  examine(({ catalog }) => Object.assign(catalog, { spec, ...rest, metadata: { ...catalog.metadata, annotations } }));

test.each([
  [{ ...TAG, poll: '45m' }, ['dropped-poll'], 'updateStrategy: {registryPoll: {interval: 45m}}'],
  [{ ...TAG, poll: { interval: '5m' } }, ['dropped-poll'], '{interval: 5m}'],
  [{ ...TAG, registryPoll: {} }, ['misplaced-field', 'never-refreshed'], 'spec.updateStrategy.registryPoll'],
  [{ ...every('1h'), nodeSelector: {} }, ['misplaced-field'], 'spec.grpcPodConfig.nodeSelector'],
  [{ ...every('1h'), imagePullSecrets: [] }, ['misplaced-field'], 'spec.secrets'],
  [{ ...every('1h'), grpcPodConfig: { extractContents: {} } }, ['misplaced-field'], 'grpcPodConfig.extractContent'],
  [{ ...every('1h'), colour: 'red' }, ['unknown-field'], 'Remove the field'],
  [{ ...TAG, updateStrategy: {} }, ['empty-update-strategy'], 'Remove the whole updateStrategy'],
  [{ ...TAG, updateStrategy: { registryPoll: null } }, ['empty-update-strategy'], 'Remove the whole'],
  [{ ...TAG, updateStrategy: { interval: '1h' } }, ['empty-update-strategy', 'misplaced-field'], 'Remove the whole'],
  [every('1d'), ['invalid-interval'], '24h'],
  [every(10), ['invalid-interval'], '10m'],
  [every(undefined), ['invalid-interval'], '10m'],
  [every('0s'), ['zero-interval'], 'adopt'],
  [every('-1m'), ['zero-interval'], 'adopt'],
  [{ ...every('1h'), image: `example.com/index@sha256:${'0'.repeat(64)}` }, ['polling-pinned-image'], 'name a tag'],
  [TAG, ['never-refreshed'], 'catalog-poller/mode=roll'],
])('%j gives %j', (spec, codes, remedy) => {
  const findings = lint(spec);
  expect(codesOf(findings)).toEqual(codes);
  expect(findings[0].remedy).toContain(remedy);
});

test('sound catalogs pass', () => {
  const grpcPodConfig = { nodeSelector: { any: 'key' }, extractContent: { catalogDir: '/configs' } };
  expect(lint({ ...every('1h30m'), grpcPodConfig, secrets: ['s'], icon: { base64data: '', mediatype: '' } })).toEqual(
    [],
  );
  expect(lint(TAG, { 'catalog-poller/mode': 'roll' })).toEqual([]);
  expect(lint({ ...TAG, image: `example.com/index@sha256:${'0'.repeat(64)}` })).toEqual([]);
  expect(lint({ sourceType: 'grpc', address: 'catalog:50051' })).toEqual([]);
});

const LOCKED = { ...TAG, image: `example.com/index@sha256:${'0'.repeat(64)}` };

test.each([
  [LOCKED, 'example.com/other:1', 'invalid-annotation', 'another repository'],
  [LOCKED, 'not a tag', 'invalid-annotation', 'catalog-poller/follow'],
  [TAG, '1', 'follow-without-digest', 'catalog-poller lock'],
  [{ ...LOCKED, poll: '5m' }, '1', 'dropped-poll', 'needs no poll'],
  [{ ...LOCKED, registryPoll: {} }, '1', 'misplaced-field', 'needs no poll'],
  [{ ...LOCKED, updateStrategy: {} }, '1', 'empty-update-strategy', 'needs no poll'],
  [{ ...every('1h'), ...LOCKED }, '1', 'polling-pinned-image', 'needs no poll'],
])('%j that follows %j gives %s', (spec, follow, code, remedy) => {
  const findings = lint(spec, { 'catalog-poller/follow': follow });
  expect(findings).toMatchObject([{ code, remedy: expect.stringContaining(remedy) }]);
  expect(findings[0].message).not.toContain('nothing ever polls');
});

test("a lock and the poller's own annotations pass", () => {
  const digest = LOCKED.image.split('@')[1];
  const annotations = {
    'catalog-poller/follow': TAG.image,
    'catalog-poller/approved': digest,
    'catalog-poller/approval': JSON.stringify({ digest, at: '2030-01-01T00:00:00Z' }),
    'catalog-poller/locked': '{}',
    'catalog-poller/roll-cause': '{}',
  };
  expect(lint(LOCKED, annotations)).toEqual([]);
});

test('a dropped field is found in the last applied configuration', () => {
  const applied = {
    'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify({ spec: { poll: '10m', secret: [] } }),
  };
  expect(lint(TAG, applied)).toMatchObject([{ code: 'dropped-poll', severity: 'error' }, { code: 'misplaced-field' }]);
  expect(lint(every('10m'), applied)[1]).toMatchObject({ code: 'dropped-poll', severity: 'warning' });
});

test('a field indented too little, and an annotation of ours, are checked too', () => {
  expect(lint(TAG, {}, { updateStrategy: {} })[0].remedy).toBe('Write the field as spec.updateStrategy.');
  expect(codesOf(lint(every('1h'), { 'catalog-poller/mode': 'rol' }))).toEqual(['invalid-annotation']);
});

test.each([
  [{ annotations: { 'catalog-poller/mode': 'observe' } }, 'never-refreshed'],
  [{ pollInterval: '1d' }, 'invalid-interval'],
  [{ pollInterval: '240m' }, undefined],
  [{}, undefined],
])('status points to doctor only where the spec explains a drift: %j', async (catalog, code) => {
  const world = await oneCatalog({ catalog });
  expect((await world.sync({ write: false })).message).not.toContain('doctor');
  world.push(buildImage({ version: '2' }));

  const { verdict, message } = await world.sync({ write: false });

  expect(verdict).toBe('drifted');
  expect(/\((\S+)\), run `catalog-poller doctor olm\/main`/.exec(message)?.[1]).toBe(code);
});
