import { expect, test } from 'vitest';
import { extensionsIn } from '../../../lib/domain/health/extension.ts';
import { codesOf, condition, healthy, NOW, waiting } from './objects.ts';
import { catalog, DIGEST, examine, extension, justWritten, snapshotOf, TAG } from './v1-objects.ts';

const PULL = 'error creating image source: ';
const NONE = 'no bundles found for package "demo"';
const FROM = 'error upgrading from currently installed version "1.0.0": ';
const RESOLVED = 'error for resolved bundle "demo.v2" with version "2.0.0": ';
const UNREAD = 'error walking catalogs: error getting package "demo" from catalog "main": ';

test.each([
  ['catalog-image-missing', `${PULL}reading manifest 1 in example.com/index: manifest unknown`],
  ['catalog-image-auth', `${PULL}reading manifest 1 in example.com/index: authentication required`],
  [
    'catalog-image-tls',
    `${PULL}pinging container registry example.com: tls: failed to verify certificate: x509: unknown authority`,
  ],
  ['catalog-image-pull', `${PULL}pinging container registry example.com: dial tcp: i/o timeout`],
  ['catalog-image-signature', 'error copying image: Source image rejected: no signature'],
  ['catalog-label-missing', 'error applying image: catalog image is missing the required label "x"'],
  ['catalog-content-invalid', 'error storing fbc: error walking FBC root: unexpected EOF'],
  ['catalog-not-unpacked', 'error storing fbc: write: no space left on device'],
])('%s', (code, message) => {
  expect(examine([catalog(message)])).toMatchObject([
    { code, severity: 'error', message: expect.stringContaining('old content (aaaaaaaaaaaa)') },
  ]);
  expect(
    examine([catalog(message, { serving: false }), extension(`${UNREAD}catalog "main" is not being served`)], {
      dump: true,
      name: 'demo',
    }),
  ).toMatchObject([
    {
      code,
      message: expect.stringContaining("doesn't serve"),
      symptoms: [expect.stringMatching(/^ClusterExtension demo/)],
    },
  ]);
});

test.each([
  ['no-such-package', NONE],
  ['no-such-channel', `${NONE} in channels [fast]`, { channels: ['fast'] }],
  ['no-such-version', `${NONE} matching version "9.x"`, { version: '9.x' }],
  ['no-upgrade-edge', FROM + NONE, { installed: true, version: '3.0.0' }],
  ['no-such-version', FROM + NONE, { installed: true, version: '3.0.0', upgradeConstraintPolicy: 'SelfCertified' }],
  ['installed-version-dropped', FROM + NONE, { installed: true }],
  ['catalog-tie', 'found bundles for package "demo" in multiple catalogs with the same priority [a b]'],
  ['no-catalog-selected', NONE, { selector: { matchExpressions: [{ key: 'team', operator: 'Exists' }] } }],
  ['catalogd-unreachable', `${UNREAD}error performing request: connection refused`],
  ['catalog-unreachable', UNREAD.replace('main', 'other')],
  [
    'unsupported-dependency',
    'validating bundle "demo.v2": bundle "demo.v2" has a dependency declared via property "olm.gvk.required"',
  ],
  ['bundle-image-missing', `${RESOLVED}${PULL}manifest unknown`],
  ['unsupported-install-mode', `${RESOLVED}unsupported bundle: bundle does not support AllNamespaces install mode`],
  ['unsupported-webhooks', `${RESOLVED}unsupported bundle: webhookDefinitions are not supported`],
  [
    'invalid-configuration',
    `${RESOLVED}invalid ClusterExtension configuration: required field "watchNamespace" is missing`,
  ],
  ['service-account-missing', 'service account "installer" not found in namespace "ops"'],
  ['namespace-missing', `${RESOLVED}namespaces "watched" not found`],
  [
    'service-account-forbidden',
    `${RESOLVED}secrets is forbidden: User "system:serviceaccount:ops:installer" cannot list resource`,
  ],
  ['unsafe-crd-upgrade', `${RESOLVED}validating upgrade for CRD "demos.example.com": removed`],
  [
    'ownership-conflict',
    `${RESOLVED}Role 'demo' already exists in namespace 'ops' and cannot be managed by operator-controller`,
  ],
  [
    'bundle-too-large',
    `${RESOLVED}Secret "sh.helm.release.v1.demo.v3" is invalid: data: Too long: may not be more than 1048576 bytes`,
  ],
  ['release-stuck', `${RESOLVED}another operation (install/upgrade/rollback) is in progress`],
  ['cause-unknown', `${RESOLVED}failed calling webhook: x509: unknown authority`],
])('%s, from %s', (code, message, options) => {
  for (const dump of [false, true])
    expect(examine([catalog(), extension(message, options)], { dump })).toMatchObject([
      { code, severity: 'error', symptoms: [] },
    ]);
});

test('an Unavailable catalog is an error only if an extension has no other', () => {
  const off = catalog('', { serving: false, spec: { availabilityMode: 'Unavailable' } });
  expect(examine([off])).toMatchObject([{ code: 'catalog-unavailable', severity: 'info' }]);
  expect(examine([off, extension(NONE)])).toMatchObject([{ code: 'catalog-unavailable', severity: 'error' }]);
  const other = catalog('', { metadata: { name: 'other' } });
  expect(codesOf(examine([off, other, extension(NONE)]))).toEqual(['no-such-package', 'catalog-unavailable']);
});

test('a catalog that catalogd has not answered', () => {
  expect(examine([{ ...catalog(), status: {} }])).toMatchObject([{ code: 'catalogd-silent', severity: 'error' }]);
  expect(codesOf(examine([{ ...catalog('', { metadata: { creationTimestamp: NOW } }), status: {} }]))).toEqual([
    'in-progress',
  ]);
});

test('an installed extension with no catalog left says Succeeded, and is a warning', () => {
  expect(examine([catalog(), extension('', { installed: true })])).toEqual([]);
  expect(examine([extension('', { installed: true })])).toMatchObject([
    { code: 'no-catalog-selected', severity: 'warning' },
  ]);
  expect(examine([extension('', { installed: true })], { dump: true })).toEqual([]);
});

test("a retry is timed by the last write of the status, or by when deprecations became unknown, never by Progressing's time", () => {
  const unknown = condition('Deprecated', 'DeprecationStatusUnknown', '', 'Unknown');
  const brief = [catalog(), extension(UNREAD, { installed: true, metadata: justWritten })];
  const long = [catalog(), extension(UNREAD, { installed: true, metadata: justWritten, conditions: [unknown] })];
  expect([brief, long].map((objects) => examine(objects)[0].severity)).toEqual(['warning', 'error']);
  expect([brief, long].flatMap((objects) => extensionsIn(snapshotOf(objects)))).toMatchObject([
    { health: 'settling', deprecated: null },
    { health: 'failed', deprecated: null },
  ]);
});

test("an extension's pods are explained, though it says Installed", () => {
  const { deployment, set, pod } = healthy();
  deployment.metadata.ownerReferences = [];
  deployment.metadata.labels = {
    'olm.operatorframework.io/owner-kind': 'ClusterExtension',
    'olm.operatorframework.io/owner-name': 'demo',
  };
  deployment.status.conditions = [condition('Available', '', '', 'False')];
  const objects = [catalog(), extension('', { installed: true }), deployment, set];
  expect(extensionsIn(snapshotOf(objects))).toMatchObject([{ health: 'failed' }]);
  expect(examine(objects)).toMatchObject([{ code: 'cause-unknown', severity: 'error' }]);
  expect(codesOf(examine([...objects, { ...pod, status: waiting('ImagePullBackOff') }], { name: 'demo' }))).toEqual([
    'operator-image-pull',
  ]);
});

test.each([
  [[], { ref: TAG, pollIntervalMinutes: 5 }],
  [[], { ref: TAG }, { mode: 'roll' }],
  [[], { ref: `example.com/index@${DIGEST}` }, { follow: TAG }],
  [['never-refreshed'], { ref: TAG }],
  [['tag-and-digest'], { ref: `${TAG}@${DIGEST}` }],
  [['polling-pinned-image'], { ref: `example.com/index@${DIGEST}`, pollIntervalMinutes: 5 }],
  [['invalid-interval'], { ref: TAG, pollIntervalMinutes: '5m' }],
  [['misplaced-field', 'never-refreshed'], { ref: TAG, pollInterval: '5m' }],
  [['follow-without-digest'], { ref: TAG }, { follow: TAG }],
  [['invalid-annotation'], { ref: TAG, pollIntervalMinutes: 5 }, { mode: 'rol' }],
])('a manifest has the mistakes %j', (codes, image, ours = {}) => {
  const annotations = Object.fromEntries(Object.entries(ours).map(([key, value]) => [`catalog-poller/${key}`, value]));
  const manifest = { ...catalog('', { image }), metadata: { name: 'main', annotations }, status: undefined };
  expect(codesOf(examine([manifest], { dump: true }))).toEqual(codes);
});
