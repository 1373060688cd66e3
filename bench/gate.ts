// A real `serve` whose gate reads a large or hostile image, while /healthz is asked every 20 ms.
import { strictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildLayer } from '../lib/demo/images.ts';
import { catalogFiles } from '../test/reconcile/checks/content.ts';
import { asYaml, communityOf, inlineObjects, packageOf, repeat } from './support/content.ts';
import { gatedWorld } from './support/gated.ts';
import { CLI } from './support/process.ts';
import { megabytes, ms, row, seconds } from './support/report.ts';

const MIB = 2 ** 20;
const one = (text) => ({ 'configs/large': text });
const lines = (objects) => objects.map((object) => JSON.stringify(object)).join('\n');
const ignoring = (pattern) => ({
  ...Object.fromEntries(repeat(4000, (n) => [`configs/notes/${n}.md`, 'Not a catalog.'])),
  'configs/.indexignore': repeat(4000, pattern).join('\n'),
});
const empties = `[${'{},'.repeat(10 * MIB)}{}]`;
const levels = repeat(5, (n) => `l${n + 1}: &l${n + 1} [${repeat(10, () => `*l${n}`)}]\n`).join('');
const aliased = (n) => `---\nschema: olm.package\nname: p${n}\nl0: &l0 [a, a, a]\n${levels}`;

/** What is read, the files beside the subscribed package, and what the gate must say. */
const INPUTS = [
  [
    'a YAML catalog of 135 MB in one file',
    () => one([...communityOf(10)].flatMap(([, all]) => all.map(asYaml)).join('')),
  ],
  ['four bundles of 30 MiB', () => one(lines(packageOf('p', 4, { manifests: inlineObjects(30 * MIB) })))],
  ['4,000 `.indexignore` lines beside 4,000 files', () => ignoring((n) => `notes/${n}.md`)],
  ['the same with a wildcard in each', () => ignoring((n) => `**/${n}.m*`), /comparisons of a wildcard pattern/],
  ['one 30 MiB JSON object of `[{},{},…]`', () => one(`{"schema":"x","a":${empties}}`), /keys and values/],
  ['the same in YAML', () => one(`schema: x\na: ${empties}`), /keys and values/],
  ['200 YAML documents, each under the alias limit', () => one(repeat(200, aliased).join('')), /aliases expand to/],
  [
    'a 20,000-entry channel with a Subscription at its start',
    () => catalogFiles(...repeat(20_000, (n) => `1.0.${n}`)).files,
  ],
];

async function measure(world) {
  const args = [CLI, 'serve', '--port', '0', '--schedule', '* * * * * *', '--kubeconfig', world.kubeconfigPath];
  const daemon = spawn(process.execPath, args, { env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(daemon, 'exit');
  let [url, impact, worst] = [undefined, undefined, 0];
  createInterface(daemon.stderr).on('line', (line) => {
    const { event, url: listening, impact: found } = JSON.parse(line);
    if (event === 'server.listening') url = listening;
    if (found && !found.summary.includes('still being read')) impact ??= found;
  });
  try {
    let start = performance.now();
    while (!impact) {
      if (daemon.exitCode !== null || performance.now() - start > 120_000) throw new Error('The gate gave no answer.');
      const asked = performance.now();
      if (!url) start = asked;
      else strictEqual(await (await fetch(`${url}/healthz`)).text(), 'ok\n');
      worst = Math.max(worst, performance.now() - asked);
      await sleep(20);
    }
    const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${daemon.pid}/status`, 'utf8'))[1] * 1.024e-3;
    return { impact, peak, worst: worst / 1000, elapsed: (performance.now() - start) / 1000 };
  } finally {
    daemon.kill();
    await exited;
  }
}

// The first request loads Node's client, which is not the daemon's time.
await fetch('data:,');
for (const [input, filesOf, refusal] of INPUTS) {
  const world = await gatedWorld([buildLayer({ ...catalogFiles('1.0.0', '1.0.1').files, ...filesOf() })]);
  const { impact, peak, worst, elapsed } = await measure(world).finally(world.stop);
  if (refusal ? !refusal.test(impact.summary) : impact.result !== 'safe')
    throw new Error(`${input}: ${impact.summary}`);
  row({
    work: `\`serve\` gating ${input}`.replace(/^.* the same/, 'the same'),
    measured: `${seconds(elapsed)}, ${megabytes(peak)}`,
    result: `${refusal ? 'refused' : 'read'}; /healthz within ${ms(worst)}`,
    target: '1 s, 450 MB',
    met: worst <= 1 && peak <= 450,
  });
}
