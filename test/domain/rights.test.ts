import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { readManifests } from '../../lib/adapters/content/bundle/manifests.ts';
import { operatorGroup } from '../../lib/domain/olm/operator-group.ts';
import { gainedRights } from '../../lib/domain/rights/compare.ts';
import { misfitsOf, modesNeeded } from '../../lib/domain/rights/fit.ts';
import { HeldRights, privilegesOf } from '../../lib/domain/rights/held.ts';
import { demandsOf } from '../../lib/domain/rights/manifests.ts';
import { reviewRights } from '../../lib/domain/rights/review.ts';
import { binding, EVERYTHING, manifestsOf, role, rule } from '../support/bundles.ts';

const RBAC = 'rbac.authorization.k8s.io';
const ADMISSION = 'admissionregistration.k8s.io';
const cluster = (...rules) => ({ cluster: rules });
const local = (...rules) => ({ local: rules });
const beside = (...manifests) => ({ beside: manifests });
const url = (...nonResourceURLs) => ({ verbs: ['get'], nonResourceURLs });
const hook = (type, resources, group = '') => ({
  webhookdefinitions: [{ type: `${type}AdmissionWebhook`, rules: [rule('CREATE', resources, group)] }],
});
const NAMED = { resourceNames: ['one'] };
const SECRETS = rule('get list', 'secrets');
const READER = role('ClusterRole', 'reader', SECRETS);
const aggregated = (name, label) => ({
  ...role('ClusterRole', name),
  aggregationRule: { clusterRoleSelectors: [{ matchLabels: { [label]: 'true' } }] },
});

function gained(before, after, allNamespaces = false) {
  const [old, next] = [before, after].map((one) => privilegesOf(demandsOf(manifestsOf(one)), allNamespaces));
  return gainedRights(next, new HeldRights().add(old));
}

test.each([
  [
    'rules that are only regrouped',
    cluster(rule('get list', 'pods')),
    cluster(rule('list', 'pods'), rule('get', 'pods')),
  ],
  ['what a wildcard covered', cluster(rule('*', '*', 'apps')), cluster(rule('get', 'deployments/scale', 'apps'))],
  ['a subresource that */scale covered', cluster(rule('get', '*/scale')), cluster(rule('get', 'pods/scale'))],
  ['one name of all', cluster(SECRETS), cluster(rule('get', 'secrets', '', NAMED))],
  ['one namespace of all', cluster(SECRETS), local(SECRETS)],
  ['a URL below a prefix', cluster(url('/debug/*')), cluster(url('/debug/vars'))],
  [
    'a rule that moves from a manifest to the CSV',
    beside(READER, binding('ClusterRoleBinding', 'reader')),
    cluster(SECRETS),
  ],
  [
    'anything, after cluster-admin',
    beside(binding('ClusterRoleBinding', 'cluster-admin')),
    cluster(EVERYTHING, url('*')),
  ],
  ['an aggregated role that stays', beside(aggregated('a', 'own')), beside(aggregated('a', 'own'))],
  ['a conversion webhook', {}, { webhookdefinitions: [{ type: 'ConversionWebhook' }] }],
])('nothing is new in %s', (_, before, after) => {
  expect(gained(before, after)).toEqual([]);
});

test.each([
  ['every right', {}, cluster(EVERYTHING), 'wildcard'],
  ['every verb', local(rule('get', 'pods')), local(rule('*', 'pods')), 'wildcard'],
  ['a wildcard that leaves its namespace', local(EVERYTHING), cluster(EVERYTHING), 'wildcard'],
  ['every URL', {}, cluster(url('*')), 'wildcard'],
  ['one URL', {}, cluster(url('/metrics')), null],
  ['bind on one role', {}, local(rule('bind', 'clusterroles', RBAC, NAMED)), 'escalation'],
  ['impersonate', {}, cluster(rule('impersonate', 'users')), 'escalation'],
  ['writing RBAC', cluster(rule('get', 'roles', RBAC)), cluster(rule('create', 'roles', RBAC)), 'rbac'],
  ['another way to write it', cluster(rule('update', 'roles', RBAC)), cluster(rule('patch', 'roles', RBAC)), null],
  ['reading RBAC', {}, cluster(rule('list', 'roles', RBAC)), null],
  ['an access review', {}, cluster(rule('create', 'subjectaccessreviews', 'authorization.openshift.io')), null],
  ['writing webhooks', {}, cluster(rule('patch', 'mutatingwebhookconfigurations', ADMISSION)), 'webhooks'],
  ['all Secrets, after its own', local(SECRETS), cluster(SECRETS), 'secrets'],
  ['all Secrets, after a named one', cluster({ ...SECRETS, ...NAMED }), cluster(SECRETS), 'secrets'],
  ['watching Secrets that it could list', cluster(SECRETS), cluster(rule('watch', 'secrets')), null],
  ['its own Secrets', {}, local(SECRETS), null],
  ['a subresource of what it had', cluster(rule('get', 'pods')), cluster(rule('get', 'pods/log')), null],
  ['a binding to cluster-admin', {}, beside(binding('ClusterRoleBinding', 'cluster-admin')), 'role'],
  ['a binding to an unknown role', {}, beside(binding('RoleBinding', 'other')), 'role'],
  ['a binding to view', {}, beside(binding('ClusterRoleBinding', 'view')), null],
  [
    'a binding to an aggregated role',
    {},
    beside({ ...role('ClusterRole', 'a'), aggregationRule: {} }, binding('ClusterRoleBinding', 'a')),
    'role',
  ],
  [
    'a Role that is named like a ClusterRole',
    {},
    beside(role('Role', 'admin'), binding('RoleBinding', 'admin')),
    'role',
  ],
  [
    'a wider aggregation',
    beside(aggregated('a', 'own'), binding('ClusterRoleBinding', 'a')),
    beside(aggregated('a', 'any'), binding('ClusterRoleBinding', 'a')),
    'role',
  ],
  ['an aggregation that overwrites view', {}, beside(aggregated('view', 'any')), 'role'],
  [
    'a binding to cluster-admin, which the API server restores if a bundle empties it',
    {},
    beside(role('ClusterRole', 'cluster-admin'), binding('ClusterRoleBinding', 'cluster-admin')),
    'role',
  ],
  ['a webhook on an API that has no namespaces', {}, hook('Mutating', 'clusterrolebindings', RBAC), 'webhooks'],
  ['a ClusterRole that may overwrite another', {}, beside(READER), 'secrets'],
  [
    'binding a role that it shipped',
    beside(READER),
    beside(READER, binding('ClusterRoleBinding', 'reader')),
    'secrets',
  ],
])('%s', (_, before, after, admin) => {
  expect(gained(before, after).map((one) => one.admin)).toEqual([admin]);
});

test.each([
  ['its own Secrets', local(SECRETS), 'secrets'],
  ['a webhook that changes pods', hook('Mutating', 'pods'), 'webhooks'],
  ['a webhook that sees Secrets', hook('Validating', 'secrets'), 'secrets'],
  ['a webhook that sees pods', hook('Validating', 'pods'), null],
  ['a webhook for its own API', hook('Mutating', 'widgets', 'example.com'), null],
  ['a Role of its bundle', beside(role('Role', 'a', SECRETS), binding('RoleBinding', 'a', 'Role')), null],
])('with all namespaces, %s', (_, after, admin) => {
  expect(gained({}, after, true).map((one) => one.admin)).toEqual([admin]);
  expect(gained({}, after, false).map((one) => one.admin)).toEqual([null]);
});

test("a role in a file's second document doesn't vouch for a binding, since OLM never creates it", () => {
  const files = [manifestsOf(), [binding('ClusterRoleBinding', 'other'), role('ClusterRole', 'other')]];
  const { roles } = readManifests(
    files.map((all, index) => [`${index}`, Buffer.from(all.map((one) => dump(one)).join('---\n'))]),
  );
  expect(roles).toEqual([{ reach: 'cluster', name: 'other' }]);
});

test.each([
  ['a wildcard that may leave its namespace', local(EVERYTHING), cluster(EVERYTHING), ['wildcard']],
  ['Secrets that may be those of all namespaces', {}, local(SECRETS), ['secrets']],
  ['the same rights', local(EVERYTHING), local(EVERYTHING), []],
])('with an unknown OperatorGroup, %s', (_, before, after, causes) => {
  const question = { installed: { manifest: manifestsOf(before)[0] }, path: [{}], pulls: [], allNamespaces: null };
  const [review] = reviewRights(question, () => demandsOf(manifestsOf(after)));
  expect(review.gained.map((one) => one.admin)).toEqual(causes);
});

test('rights are told in words, those of an admin first', () => {
  const after = { local: [rule('get list', 'jobs cronjobs', 'batch')], cluster: [url('/metrics'), SECRETS] };
  expect(gained({}, after).map((one) => one.description)).toEqual([
    'get, list secrets across the cluster',
    'get the URL /metrics',
    'get, list cronjobs, jobs of batch in its own namespaces',
  ]);
});

test('keys count in any case, as in Go', () => {
  const spec = { Install: { SPEC: { ClusterPermissions: [{ Rules: [EVERYTHING] }] } } };
  expect(demandsOf([{ Kind: 'ClusterServiceVersion', spec }]).rules).toMatchObject([{ verbs: ['*'] }]);
});

const many = Array.from({ length: 50 }, (_, index) => `r${index}`);
test.each([
  [[...manifestsOf(), ...manifestsOf()], /several/],
  [manifestsOf(cluster({ verbs: '*' })), /malformed .*verbs/],
  [manifestsOf(beside({ kind: 'ClusterRole', rules: [], Rules: [EVERYTHING] })), /ClusterRole has a malformed/],
  [manifestsOf(cluster({ verbs: many, apiGroups: many, resources: many })), /over 50000 rights/],
  [manifestsOf(cluster({ verbs: many, apiGroups: ['g'.repeat(400_000)], resources: many })), /MiB once/],
  [manifestsOf(cluster({ verbs: many, nonResourceURLs: many })), /over 500 rights to URLs/],
])('manifests that are not understood give no answer (%#)', (manifests, why) => {
  expect(demandsOf(manifests)).toMatch(why);
});

test.each([
  [{}, {}, ['AllNamespaces']],
  [{ targetNamespaces: ['ops'] }, {}, ['OwnNamespace']],
  [{ targetNamespaces: ['a'] }, {}, ['SingleNamespace']],
  [{ selector: {} }, { namespaces: ['a', 'ops'] }, ['MultiNamespace', 'OwnNamespace']],
  [{ selector: { matchLabels: { a: 'b' } } }, {}, null],
])('the modes that the OperatorGroup %j needs', (spec, status, modes) => {
  expect(modesNeeded('ops', [operatorGroup.parse({ metadata: { name: 'g' }, spec, status })])).toEqual(modes);
});

test.each([
  ['1.30.0', 'v1.30.0-eks-1', 0],
  ['v1.30.1', 'v1.30.0+abc', 1],
  ['1.9.0', 'v1.30.0', 0],
])('minKubeVersion %s on %s', (minKubeVersion, actual, misfits) => {
  expect(misfitsOf(demandsOf(manifestsOf({ minKubeVersion })), null, actual)).toHaveLength(misfits);
});
