// Time and peak memory of `doctor -f` on dumps of two sizes, and on small archives that are built to be costly.
import { match, strictEqual } from 'node:assert';
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { dump } from 'js-yaml';
import { tarOf } from '../test/adapters/saved/archive.ts';
import {
  condition,
  event,
  healthy,
  objectsOf,
  timedOut,
  unpackJob,
  waiting,
} from '../test/domain/diagnosis/objects.ts';
import { CLI, timeNode } from './support/process.ts';
import { compare, megabytes, row, seconds, times } from './support/report.ts';

const [USUAL, RUNS] = [300, 3];
const root = mkdtempSync(join(tmpdir(), 'saved-'));

function save(name, content) {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** The objects of one operator, with a catalog and a namespace of its own. Every tenth can't pull its image. */
function install(n) {
  const world = healthy();
  if (n % 10 === 0) {
    timedOut(world);
    world.pod.status = waiting('ErrImagePull', 'not found');
  }
  const events = ['Unhealthy', 'BackOff', 'FailedMount'].map((reason) => event(world.pod, reason, 'It has passed.'));
  const job = {
    ...unpackJob('', { name: String(n).padStart(63, 'a') }),
    status: { conditions: [condition('Complete')] },
  };
  const text = JSON.stringify([...objectsOf(world), ...events, job]);
  return JSON.parse(text.replaceAll('"ops"', `"team-${n}"`).replace(/\b(main|demo)\b/g, `$1-${n}`));
}

const listOf = (items) => ({ apiVersion: 'v1', kind: 'List', items });
const FORMS = {
  'a YAML List': (name, installs) => save(`${name}.yaml`, dump(listOf(installs.flat()))),
  'a JSON List': (name, installs) => save(`${name}.json`, JSON.stringify(listOf(installs.flat()), null, 4)),
  'a must-gather': (name, installs) => {
    for (const [n, objects] of installs.entries()) {
      const directory = `${name}/namespaces/team-${n}`;
      for (const kind of new Set([...objects.map((one) => one.kind), 'ClusterExtension'])) {
        const items = objects.filter((one) => one.kind === kind);
        save(`${directory}/${kind}.yaml`, dump({ ...listOf(items), kind: `${kind}List` }));
      }
      for (const container of ['registry-server', 'manager'])
        save(`${directory}/pods/p/${container}/${container}/logs/current.log`, 'All is well.\n'.repeat(1000));
    }
    return join(root, name);
  },
};

async function examine(path, installs) {
  const { stdout, ...figures } = await timeNode([CLI, 'doctor', '-f', path, '-o', 'json'], { status: 1 });
  strictEqual(JSON.parse(stdout).items.filter(({ code }) => code === 'operator-image-pull').length, installs / 10);
  return figures;
}

const shown = (figures) => `${seconds(figures.seconds)}, ${megabytes(figures.peak)}`;
const installs = Array.from({ length: 10 * USUAL }, (_, n) => install(n));
for (const [form, write] of Object.entries(FORMS)) {
  const [small, large] = [write('usual', installs.slice(0, USUAL)), write('tenfold', installs)];
  const { usual, tenfold } = await compare(RUNS, {
    usual: () => examine(small, USUAL),
    tenfold: () => examine(large, 10 * USUAL),
  });
  row({
    work: `\`doctor -f\` on ${form} of ${installs.flat().length} objects, from ${installs.length} operators`,
    measured: shown(tenfold),
    baseline: `a tenth of it: ${shown(usual)}`,
    result: times(tenfold.seconds / usual.seconds),
    target: '10×',
    met: tenfold.seconds <= 10 * usual.seconds,
  });
}

const conditions = `[${'{},'.repeat(60e6)}{}]`;
const DENSE = {
  json: `{"kind":"Subscription","metadata":{"name":"a"},"status":{"conditions":${conditions}}}`,
  yaml: `kind: Subscription\nmetadata: {name: a}\nstatus:\n  conditions: ${conditions}\n`,
};
for (const [format, text] of Object.entries(DENSE)) {
  const path = save('dense.tar.gz', gzipSync(await tarOf({ [`dense.${format}`]: text })));
  const { stderr, ...figures } = await timeNode([CLI, 'doctor', '-f', path], { status: 2 });
  match(stderr, /far more values than its size suggests/);
  row({
    work: `\`doctor -f\` on an archive of ${Math.round(statSync(path).size / 1000)} kB, with one Subscription of 180 MB in ${format.toUpperCase()}`,
    measured: shown(figures),
    result: 'refused',
    target: '10 s, 1000 MB',
    met: figures.seconds <= 10 && figures.peak <= 1000,
  });
}
rmSync(root, { recursive: true });
