import { expect, test } from 'vitest';
import { codesOf, EARLIER, examine, NOW, timedOut, waiting } from './objects.ts';

const refusal = (field) => ({
  phase: 'Failed',
  reason: 'InstallComponentFailed',
  message: `install strategy failed: Deployment.apps "demo" is invalid: ${field}`,
});
const SELECTOR = refusal('spec.selector: Invalid value: {"matchLabels":{"a":"b"}}: field is immutable');
const passed =
  (...phases) =>
  ({ csv }) => {
    const conditions = [SELECTOR, ...phases.map((phase) => ({ phase }))];
    csv.status = { ...conditions.at(-1), lastTransitionTime: NOW, conditions };
  };

test("a changed selector is found at each step of OLM's retry, until the Deployment is made anew", () => {
  for (const phases of [[], ['Pending'], ['Pending', 'InstallReady']]) {
    expect(examine(passed(...phases))).toMatchObject([
      {
        code: 'immutable-selector',
        severity: 'error',
        remedy: expect.stringContaining('kubectl -n ops delete deployment demo'),
      },
    ]);
  }
  const installing = passed('Pending', 'InstallReady', 'Installing');
  expect(codesOf(examine(installing, { now: EARLIER }))).toEqual(['in-progress']);
  expect(codesOf(examine(installing))).toEqual(['cause-unknown']);
});

test('a Deployment that is invalid for another reason is not to be deleted', () => {
  const [finding] = examine(({ csv }) =>
    Object.assign(csv, { status: refusal('spec.template.spec.volumes[0].name: Required value') }),
  );
  expect(finding.code).toBe('invalid-deployment');
  expect(finding.remedy).not.toMatch(/delete/i);
});

test.each(['is owned by another', 'is not owned by this'])(
  'a ServiceAccount that "%s" CSV gets a second owner',
  (words) => {
    const [finding] = examine(({ csv }) => {
      const account = {
        kind: 'ServiceAccount',
        name: 'runner',
        status: 'PresentNotSatisfied',
        message: `Service account ${words} ClusterServiceVersion`,
      };
      csv.spec.replaces = 'demo.v0';
      csv.status = { phase: 'Pending', reason: 'RequirementsNotMet', requirementStatus: [account] };
    });
    expect(finding.message).toMatch(/runner exists, but the old CSV demo.v0/);
    expect(finding.remedy).toMatch(/-n ops patch serviceaccount runner .*"uid":"ClusterServiceVersion-demo.v1"/);
  },
);

const collides =
  (what, times) =>
  ({ csv }) => {
    const failed = { ...SELECTOR, message: `install strategy failed: ${what} already exists` };
    csv.status = { ...failed, lastTransitionTime: NOW, conditions: Array(times).fill(failed) };
  };

test.each([
  ['services "demo-service"', '-n ops delete services demo-service`.'],
  [
    'clusterrolebindings.rbac.authorization.k8s.io "demo-service-system:auth-delegator"',
    'io demo-service-system:auth-delegator`.',
  ],
  ['rolebindings.rbac.authorization.k8s.io "demo-service-auth-reader"', '-n kube-system delete rolebindings'],
])('%s is in the way once OLM has run into it twice', (what, command) => {
  expect(examine(collides(what, 2))).toMatchObject([
    { code: 'already-exists', severity: 'error', remedy: expect.stringContaining(command) },
  ]);
  expect(codesOf(examine(collides(what, 1)))).not.toContain('already-exists');
});

test("a Service that OLM won't replace is named, with the command that deletes it", () => {
  const message = 'install strategy failed: service demo-service not safe to replace: extraneous ownerreferences found';
  const findings = examine(({ csv }) => {
    csv.status = { phase: 'Failed', reason: 'InstallComponentFailed', message, lastTransitionTime: NOW };
  });
  expect(findings).toMatchObject([
    {
      code: 'already-exists',
      severity: 'error',
      remedy: expect.stringMatching(/-n ops delete service demo-service$/),
    },
  ]);
});

test.each([
  [
    'ErrImagePull',
    'manifest unknown',
    /doesn't have it/,
    /another copy of the image in the CSV.*same change in the Deployment/,
  ],
  ['ErrImagePull', 'unauthorized', /refuses access/, /imagePullSecrets/],
  ['ErrImagePull', 'x509: unknown authority', /TLS/, /its CA/],
  ['ErrImagePull', 'Source image rejected', /signature policy/, /Sign the image/],
  ['ImagePullBackOff', 'Back-off pulling image', /can't be pulled\.$/, /Check the pull secret/],
  ['CreateContainerConfigError', 'container has runAsNonRoot and image will run as root', /runAsNonRoot/, /runAsUser/],
  ['CreateContainerConfigError', 'secret "demo" not found', /configuration/, /Create the Secret/],
])("an operator's pod with %s: %s", (reason, words, message, remedy) => {
  const [finding] = examine((world) => {
    timedOut(world);
    world.pod.status = waiting(reason, words);
  });
  expect(finding.message).toMatch(message);
  expect(finding.remedy).toMatch(remedy);
});
