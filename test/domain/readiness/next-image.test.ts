import { expect, test } from 'vitest';
import { nextImageOf } from '../../../lib/domain/readiness/next-image.ts';

const INDEX = 'example.com/index';
const DIGEST = `sha256:${'a'.repeat(64)}`;

function next(suffix, annotations = {}, target = { major: 4, minor: 21 }) {
  const metadata = { namespace: 'openshift-marketplace', name: 'main', labels: {}, annotations };
  return nextImageOf({ metadata, spec: { sourceType: 'grpc', image: INDEX + suffix } }, target);
}

test.each([
  [':v4.20', 'v4.21', `set spec.image to ${INDEX}:v4.21`],
  [':ocp-4.9-arm64', 'ocp-4.21-arm64', 'will stay on the tag ocp-4.9-arm64'],
  [`:v4.20@${DIGEST}`, 'v4.21', 'will stay on the tag v4.20'],
  [':v4.22', undefined, 'past 4.21'],
  [':v4.20.1', undefined, 'names no minor'],
  [':v14.20', undefined, 'names no minor'],
  [':latest', undefined, 'names no minor'],
  [`@${DIGEST}`, undefined, 'names no minor'],
])('a custom catalog on %s has the next tag %s', (suffix, tag, words) => {
  const { reference, note } = next(suffix);
  expect([reference?.tag, reference?.digest ?? null]).toEqual([tag, null]);
  expect(note).toContain(words);
});

test('a pinned catalog goes by the tag that it had', () => {
  const pin = JSON.stringify({ original: `${INDEX}:v4.20`, pinned: `${INDEX}@${DIGEST}` });
  expect(next(`@${DIGEST}`, { 'catalog-poller/pinned': pin })).toMatchObject({
    reference: { tag: 'v4.21' },
    note: expect.stringContaining('unpin it'),
  });
});

test('OpenShift moves a default catalog, and OLM one with a template', () => {
  const marked = { 'operatorframework.io/managed-by': 'marketplace-operator' };
  expect(next(':v4.22', marked, { major: 5, minor: 0 })).toMatchObject({ reference: { tag: 'v5.0' }, note: null });
  expect(next(':latest', marked)).toHaveProperty('unknown');
  const template = (tag) => ({ 'olm.catalogImageTemplate': `${INDEX}:v{kube_major_version}.${tag}` });
  expect(next(':v1.33', template('{kube_minor_version}'))).toMatchObject({ reference: { tag: 'v1.34' }, note: null });
  expect(next(':v1.33.1', template('{kube_minor_version}.{kube_patch_version}'))).toHaveProperty('unknown');
});
