// Runs benchmarks and prints their rows as one table: npm run bench [-- NAME...]. See docs/reference/performance.md.
import { spawnSync } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle, root } from '../scripts/bundle.mjs';

const EMBEDDED = [
  'start-up',
  'scale',
  'queue',
  'serve',
  'unfinished',
  'page',
  'catalog',
  'diff',
  'gate',
  'lambda',
  'copies',
  'saved',
  'health',
  'idle-csvs',
  'fleet',
  'promotion',
  'plans',
  'signatures',
];
const REAL = ['status', 'webhook', 'lock', 'copies-real'];

const env = {
  ...process.env,
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  AWS_ACCESS_KEY_ID: 'testing',
  AWS_SECRET_ACCESS_KEY: 'testing',
  AWS_REGION: 'us-east-1',
  AWS_ENDPOINT_URL: 'http://127.0.0.1:1',
  TEST_CLUSTER: `bench-${process.pid}`,
};
const run = (program, ...args) => spawnSync(program, args, { cwd: root, env, stdio: 'inherit' }).status ?? 1;

/** Test helpers find their neighbours by their own URL, which bundling would change. */
const keepOwnUrl = {
  name: 'keep-own-url',
  setup: (build) =>
    build.onLoad({ filter: /\/test\/.*\.ts$/ }, async ({ path }) => ({
      loader: 'ts',
      contents: (await readFile(path, 'utf8')).replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
    })),
};

/** Node 20 can't run TypeScript, so it is bundled first. */
async function runOne(directory, name, args = []) {
  const outfile = join(directory, `${name}.mjs`);
  await bundle({ entryPoints: [`bench/${name.replace(/-real$/, '')}.ts`], outfile, plugins: [keepOwnUrl] });
  if (!REAL.includes(name)) return run(process.execPath, outfile, ...args);
  try {
    return run('test/cluster/run', 'up') || run('test/cluster/run', 'exec', process.execPath, outfile);
  } finally {
    run('test/cluster/run', 'down');
  }
}

async function runAll(directory, names) {
  const unknown = names.find((name) => ![...EMBEDDED, ...REAL].includes(name));
  if (unknown) {
    console.error(`There is no benchmark "${unknown}"; pick from ${[...EMBEDDED, ...REAL].join(', ')}.`);
    return 2;
  }
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}; Node ${process.version}\n`);
  console.log('| work | measured | baseline | result | target | met |\n| --- | --- | --- | --- | --- | --- |');
  const failed = [];
  for (const name of names) if ((await runOne(directory, name)) !== 0) failed.push(name);
  if (failed.length > 0) console.error(`Missed a target, or could not be measured: ${failed.join(', ')}.`);
  return failed.length > 0 ? 1 : 0;
}

const args = process.argv.slice(2);
const directory = await mkdtemp(join(tmpdir(), 'catalog-poller-bench-'));
try {
  // The fault run has flags and a report of its own.
  if (args[0] === 'faults') process.exitCode = await runOne(directory, 'faults', args.slice(1));
  else process.exitCode = await runAll(directory, args.length > 0 ? args : [...EMBEDDED, ...REAL]);
} finally {
  await rm(directory, { recursive: true });
}
