import { expect } from 'vitest';
import {
  CLIPBOARD,
  copied,
  expectAccessible,
  expectRefreshed,
  greens,
  paste,
  SOON,
  withBrowser,
} from '../browser/visit.ts';
import { startServe } from '../hosts/daemon/daemon-process.ts';
import { catalogFiles, installed, subscription } from '../reconcile/checks/content.ts';
import { writeKubeconfig } from '../scenarios/world/cli.ts';
import { kubeClient } from '../scenarios/world/kube-client.ts';
import { scenario } from '../scenarios/world/scenario.ts';
import { stallingWayTo } from '../support/stalling.ts';

const visit = withBrowser();
const PATIENT = { ...SOON, timeout: 150_000 };

scenario.alone('the page follows a roll, and is not green while either of its connections stalls', async (stage) => {
  const toCluster = await stallingWayTo(stage.world.poller.url);
  const kubeconfig = writeKubeconfig(stage.home, { ...stage.world.poller, url: toCluster.url });
  const scope = ['--kubeconfig', kubeconfig, '-n', stage.namespace, '--state-namespace', stage.stateNamespace];
  await stage.serveV1();
  const serve = await startServe([...scope, '--schedule', '*/2 * * * * *'], stage.world.env);
  const toDaemon = await stallingWayTo(serve.url);
  const { page, texts } = await visit(`${toDaemon.url}/#catalogs`);
  await expect.poll(() => texts('h1'), SOON).toEqual(['No catalog is behind']);

  toDaemon.stall(true);
  await expect.poll(() => texts('h1'), SOON).toEqual(['Last known: No catalog is behind']);
  expect(await greens(page)).toBe(0);
  const second = stage.image('v2');
  await stage.push(second);
  await serve.hook(stage.reference());
  await stage.untilAnswer('v2');
  toDaemon.stall(false);
  await expect.poll(() => texts('.outcome'), PATIENT).toEqual(['rolled']);
  await expect.poll(() => texts('.row .badge'), SOON).toEqual(['In sync']);
  expect(await texts('.banner')).toEqual([]);

  await page.locator('.row > a').click();
  await page.waitForURL(`${toDaemon.url}/catalogs/scenario/${stage.namespace}/main`);
  expect(await texts('.copy code')).toContain(second.digest);
  await expectAccessible(page);

  toCluster.stall(true);
  await expect.poll(() => texts('.tally .badge'), PATIENT).toEqual(['Stale']);
  expect(await texts('.notice')).toEqual([expect.stringMatching(/Cluster scenario.*Last reached/s)]);
  toCluster.stall(false);
  await expect.poll(() => texts('.tally .badge'), PATIENT).toEqual(['In sync']);
});

scenario.alone('a gated release is approved with the command that the page gives', async (stage) => {
  const { namespace, kube, world } = stage;
  const olm = `/apis/operators.coreos.com/v1alpha1/namespaces/${namespace}`;
  await stage.serveLockedV1({ annotations: { 'catalog-poller/gate': 'manual' } });
  await kube.create(`${olm}/clusterserviceversions`, installed(namespace, '1.0.0'));
  await kube.create(`${olm}/subscriptions`, subscription(namespace, 'main', namespace));
  await kube.patch(`${olm}/subscriptions/demo/status`, {
    status: { installedCSV: 'demo.v1.0.0', currentCSV: 'demo.v1.0.0' },
  });
  const { digest } = await stage.push(stage.image('v2', catalogFiles('2.0.0')));
  const env = { ...world.env, KUBECONFIG: writeKubeconfig(stage.home, world.poller) };
  const scope = ['-n', namespace, '--state-namespace', stage.stateNamespace];
  const serve = await startServe([...scope, '--schedule', '*/2 * * * * *'], env);

  const { page, texts, problems } = await visit(serve.url, CLIPBOARD);
  await expect.poll(() => texts('.decision summary'), SOON).toEqual([expect.stringContaining('Harm to 1 of 1')]);
  expect(await texts('.changes tbody tr')).toEqual([expect.stringMatching(/^demo.*stays at 1\.0\.0/s)]);
  await expectAccessible(page);
  expect([await stage.podsStarted(), await stage.untilServing()]).toEqual([0, 'v1']);

  const command = await copied(page, `approve ${namespace}/main`);
  expect(command).toContain(`catalog-poller approve ${namespace}/main ${digest}`);
  await paste(command, env);

  await stage.untilAnswer('v2');
  const { status } = await kubeClient(world.poller).create('/apis/authentication.k8s.io/v1/selfsubjectreviews', {
    apiVersion: 'authentication.k8s.io/v1',
    kind: 'SelfSubjectReview',
  });
  await expect
    .poll(() => texts('.origin'), PATIENT)
    .toEqual([expect.stringContaining(`Approved by ${status.userInfo.username} at `)]);
  expect(await texts('.decision')).toEqual([]);
  await expectRefreshed(page);
  expect(problems).toEqual([]);
});
