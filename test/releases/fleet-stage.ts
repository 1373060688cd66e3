import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { OLM_RESOURCES, OLM_V1_RESOURCES } from '../../lib/demo/cluster/resources.ts';
import { startEmbedded } from '../../lib/demo/embedded.ts';
import { listenOnLoopback } from '../../lib/demo/loopback.ts';
import { jsonLines } from './stage.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

/**
 * Clusters with both OLMs, a registry and a receiver of notifications, all on loopback. They share a clock that can
 * skip ahead, and so does the built CLI at the path `cli`. `settings` is the config's list of clusters.
 */
export async function startFleetStage(cli, settings) {
  let offset = 0;
  const clock = { now: () => Date.now() + offset, sleep };
  const setTime = (time) => {
    offset = Date.parse(time) - Date.now();
  };
  setTime('2030-01-01T00:00:00Z');

  const worlds = [];
  for (const _ of settings) {
    worlds.push(
      await startEmbedded({
        clock,
        autoTickMs: 20,
        registries: worlds.slice(0, 1).map(({ registry }) => registry),
        customResources: [...OLM_RESOURCES, ...OLM_V1_RESOURCES],
        node: { shutdownMs: 0 },
      }),
    );
  }
  const worldOf = (name) => worlds[settings.findIndex((one) => one.name === name)];
  const [{ cluster, registry, kubeconfigPath }] = worlds;

  const receiver = { status: 200, delivered: [] };
  const server = await listenOnLoopback(({ body }) => {
    if (receiver.status === 200) receiver.delivered.push(JSON.parse(body));
    return { entry: {}, apply: () => ({ status: receiver.status }) };
  });

  const config = join(dirname(kubeconfigPath), 'config.json');
  const clusters = settings.map((one) => ({ ...one, kubeconfig: worldOf(one.name).kubeconfigPath }));
  await writeFile(config, JSON.stringify({ clusters, notifications: { format: 'json' } }));

  const children = [];
  /** With `withoutConfigOn`, the command gets no config file, and only that cluster's kubeconfig. */
  function start(line, { withoutConfigOn } = {}) {
    const env = {
      ...(withoutConfigOn
        ? { KUBECONFIG: worldOf(withoutConfigOn).kubeconfigPath }
        : { CATALOG_POLLER_CONFIG: config }),
      CATALOG_POLLER_NOTIFY_URL: server.url,
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_ACCESS_KEY_ID: 'testing',
      AWS_SECRET_ACCESS_KEY: 'testing',
    };
    const shiftClock = `data:text/javascript,const { now } = Date; Date.now = () => now() + ${offset};`;
    const args = ['--import', shiftClock, cli, ...line.split(' '), '-o', 'json', '--log-format', 'json'];
    const child = spawn(process.execPath, args, { env });
    children.push(child);
    const printed = { out: '', err: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (printed.out += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (printed.err += text));
    return { child, ended: once(child, 'close').then(([status]) => ({ status, ...printed })) };
  }

  const settle = () => Promise.all(worlds.map((world) => world.cluster.settle()));
  return {
    settings,
    /** The first cluster. */
    cluster,
    clusters: Object.fromEntries(settings.map(({ name }) => [name, worldOf(name).cluster])),
    registry,
    receiver,
    clock,
    setTime,
    settle,
    start,
    async skip(ms) {
      offset += ms;
      await settle();
    },
    async run(line, options) {
      const { status, out, err } = await start(line, options).ended;
      if (!out) throw new Error(`"${line}" printed nothing: ${err}`);
      return { status, output: JSON.parse(out), log: jsonLines(err) };
    },
    async stop() {
      for (const child of children) child.kill('SIGKILL');
      await Promise.all([...worlds.map((world) => world.stop()), server.stop()]);
    },
  };
}
