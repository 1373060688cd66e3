// What a signature rule adds to a push, and to an idle pass. Each pass is a new process, so it loads sigstore anew.
import { strictEqual } from 'node:assert';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startEmbedded } from '../lib/demo/embedded.ts';
import { buildImage } from '../lib/demo/images.ts';
import { signaturesIn, signingKey } from '../test/support/signatures.ts';
import { CLI, timeNode } from './support/process.ts';
import { compare, ms, row } from './support/report.ts';

const RUNS = 15;
const key = signingKey();
const directory = await mkdtemp(join(tmpdir(), 'catalog-poller-bench-'));

async function site(name, signatures) {
  const world = await startEmbedded({ autoTickMs: 50 });
  const { cluster, registry } = world;
  let version = 0;
  const push = () => {
    const image = buildImage({ version: `${++version}` });
    registry.put('index', 'latest', image);
    return signaturesIn(registry).sign(key, image.digest);
  };
  const annotations = { 'catalog-poller/follow': `${registry.host}/index:latest` };
  world.addCatalog({ namespace: 'olm', name: 'main', image: `${registry.host}/index@${push()}`, annotations });
  await cluster.settle();
  const config = join(directory, name);
  const clusters = [{ name, mode: 'roll', kubeconfig: world.kubeconfigPath }];
  await writeFile(config, JSON.stringify({ clusters, signatures }));
  const sync = async () =>
    JSON.parse((await timeNode([CLI, 'sync', '-o', 'json', '--config', config])).stdout).items[0].action;
  await sync();
  return {
    stop: world.stop,
    /** Until the candidate is created. What follows is the pod's own time. */
    async timePush() {
      push();
      let created = 0;
      cluster.intercept = ({ method, resource }) => {
        if (method === 'POST' && resource === 'pods') created ||= performance.now();
      };
      const start = performance.now();
      strictEqual(await sync(), 'rolled');
      return { seconds: (created - start) / 1000 };
    },
    async idleRequests() {
      await sync();
      const count = () => registry.requests.length + cluster.requests.length;
      const before = count();
      strictEqual(await sync(), 'none');
      return count() - before;
    },
  };
}

const [plain, signed] = await Promise.all([site('plain'), site('signed', [{ images: '*', key: key.pem }])]);
try {
  const times = await compare(RUNS, { plain: plain.timePush, signed: signed.timePush });
  const added = times.signed.seconds - times.plain.seconds;
  row({
    work: '`sync` of a signed push, until its candidate is created',
    measured: ms(times.signed.seconds),
    baseline: `no signature rule: ${ms(times.plain.seconds)}`,
    result: `${added < 0 ? '' : '+'}${ms(added)}`,
    target: '+200 ms',
    met: added <= 0.2,
  });
  const [without, withRule] = [await plain.idleRequests(), await signed.idleRequests()];
  row({
    work: 'the requests of an idle pass after that',
    measured: `${withRule}`,
    baseline: `no signature rule: ${without}`,
    result: `+${withRule - without}`,
    target: '+0',
    met: withRule <= without,
  });
} finally {
  await Promise.all([plain.stop(), signed.stop(), rm(directory, { recursive: true })]);
}
