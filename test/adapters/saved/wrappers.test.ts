// biome-ignore-all lint/suspicious/noTemplateCurlyInString: OpenShift's parameters are written so
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { objectsIn } from '../../../lib/adapters/saved/documents.ts';
import { catalog, examine } from './doctor.ts';

const every = (interval) => ({ updateStrategy: { registryPoll: { interval } } });
const template = (objects, ...parameters) => ({
  apiVersion: 'template.openshift.io/v1',
  kind: 'Template',
  metadata: { name: 'all' },
  objects,
  parameters,
});
const acm = (kind, spec) => ({
  apiVersion: 'policy.open-cluster-management.io/v1',
  kind,
  metadata: { name: 'p' },
  spec,
});
const policy = (inner, spec) => acm('Policy', { 'policy-templates': [{ objectDefinition: inner }], ...spec });
const requires = (objectDefinition, complianceType = 'musthave', spec = {}) =>
  acm('ConfigurationPolicy', { 'object-templates': [{ complianceType, objectDefinition }], ...spec });
const raw = (text) => acm('ConfigurationPolicy', { 'object-templates-raw': text });
const SUBSCRIPTION = { name: 'demo', namespace: 'ops', channel: 'beta', source: 'tools', sourceNamespace: 'olm' };
const WELL = catalog(every('30m'), { name: 'well' });

test.each([
  ['a Template', template([catalog()])],
  ["OpenShift 3's Template", { ...template([catalog()]), apiVersion: 'v1' }],
  ['a Policy', policy(requires(catalog()))],
  ['a ConfigurationPolicy', requires(catalog(), 'mustonlyhave')],
  ['object-templates-raw', raw(dump([{ complianceType: 'musthave', objectDefinition: catalog() }]))],
  ["a hub's copies of a Policy", { kind: 'List', items: [policy(requires(catalog())), policy(requires(catalog()))] }],
  [
    'a SelectorSyncSet in a Template',
    template([{ apiVersion: 'hive.openshift.io/v1', kind: 'SelectorSyncSet', spec: { resources: [catalog()] } }]),
  ],
])('%s gives what the bare object does', async (_, wrapper) => {
  const bare = await examine(catalog());
  expect(bare.codes).toEqual(['empty-update-strategy']);
  expect(await examine(wrapper)).toEqual(bare);
});

test('parameters take their values, as text or as JSON', () => {
  const objects = [catalog({ image: '${REPO}:${TAG}', priority: '${{RANK}}', publisher: '${OTHER}' })];
  const values = Object.entries({ REPO: 'r.example/$&', TAG: 4, RANK: '-5' }).map(([name, value]) => ({ name, value }));
  expect(objectsIn(dump(template(objects, ...values)), 'f')).toMatchObject([
    { spec: { image: 'r.example/$&:4', priority: -5, publisher: '${OTHER}' } },
  ]);
});

test('a catalog whose image is not known is still linted, and the gap is named', async () => {
  const objects = [catalog({ image: '${IMAGE}', updateStrategy: {} })];
  expect(await examine(template(objects, { name: 'IMAGE', required: true }))).toMatchObject({
    status: 2,
    codes: ['empty-update-strategy'],
    err: expect.stringMatching(/CatalogSource olm\/tools in Template all takes spec.image .* `oc process/),
    skipped: [{ unread: true, file: expect.stringContaining('saved') }],
  });
});

test.each([
  ['a parameter', template([catalog(every('${EVERY}'))], { name: 'EVERY' }), /parameter with no value/],
  ['a hub template', policy(requires(catalog(every('{{hub fromConfigMap "" "a" "b" hub}}')))), /only a hub/],
  ['a loop', raw('{{ range $x := .List }}\n- objectDefinition: {kind: Subscription}\n{{ end }}'), /templates-raw/],
  ['a catalog left to the cluster', acm('OperatorPolicy', { subscription: { name: 'demo' } }), /no spec.source/],
])('%s is neither blamed nor passed', async (_, wrapper, message) => {
  expect(await examine(wrapper)).toMatchObject({
    status: 2,
    codes: [],
    err: expect.stringMatching(message),
    text: 'Nothing was checked, because nothing could be read.\n',
  });
});

test.each([
  ['mustnothave', policy(requires(catalog(), 'MustNotHave')), /mustnothave/],
  [
    'an operator to remove',
    acm('OperatorPolicy', { complianceType: 'mustnothave', subscription: SUBSCRIPTION }),
    /mustnothave/,
  ],
  ['a disabled Policy', policy(requires(catalog()), { disabled: true }), /Policy p is disabled/],
  [
    'a check of a status',
    requires({ ...catalog(), spec: null, status: { reason: 'x' } }),
    /describes nothing to create/,
  ],
  ['a wished-for CSV', requires({ kind: 'ClusterServiceVersion', status: { phase: 'Failed' } }), /1 ClusterServiceV/],
])('%s is left out, and that is said', async (_, wrapper, message) => {
  expect(await examine(wrapper, WELL)).toMatchObject({
    status: 0,
    err: '',
    codes: [],
    text: expect.stringMatching(message),
    skipped: [{ unread: false, message: expect.stringMatching(message) }],
  });
});

test('an OperatorPolicy stands for a Subscription and its OperatorGroup', () => {
  const wrapper = policy(acm('OperatorPolicy', { subscription: SUBSCRIPTION, operatorGroup: { name: 'own' } }));
  expect(objectsIn(dump(wrapper), 'f')).toMatchObject([
    { kind: 'Subscription', metadata: { namespace: 'ops', name: 'demo' }, spec: { channel: 'beta', source: 'tools' } },
    { kind: 'OperatorGroup', metadata: { namespace: 'ops', name: 'own' } },
  ]);
});

test('a namespaceSelector that names one namespace supplies it', () => {
  const homeless = { ...catalog(), metadata: { name: 'tools' } };
  const homeWith = (...include) =>
    objectsIn(dump(requires(homeless, 'musthave', { namespaceSelector: { include } })), 'f')[0].metadata.namespace;
  expect([homeWith('olm'), homeWith('team-*'), homeWith('a', 'b')]).toEqual(['olm', '', '']);
});

test("a cluster's own object outranks a policy's, even one that can't be filled in", async () => {
  const stored = catalog(every('30m'), { uid: 'u1' });
  expect(await examine(requires(catalog()), requires(catalog(every('{{hub x hub}}'))), stored)).toMatchObject({
    status: 0,
    codes: [],
    skipped: [{ unread: false, message: expect.stringContaining('as saved from a cluster') }],
  });
});

test.each([
  ['kind: Template\nobjects: &all\n- {kind: Template, objects: *all}\n', 'an alias holds itself'],
  ['kind: Template\nobjects:\n- {kind: Subscription, spec: &self {again: *self}}\n', 'an alias holds itself'],
  [
    dump(template([catalog({ image: '${BIG}'.repeat(5000) })], { name: 'BIG', value: 'x'.repeat(100_000) })),
    'aliases or parameters',
  ],
])('what expands without bound is refused: %#', async (text, message) => {
  expect(await examine(text)).toMatchObject({ status: 2, err: expect.stringContaining(message) });
});
