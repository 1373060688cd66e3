// How much longer than bare Node the CLI and the functions take to start.
import { CLI, timeNode } from './support/process.ts';
import { compare, megabytes, ms, row } from './support/report.ts';

const env = {
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  CATALOG_POLLER_CONFIG: 'catalog-poller.example.yaml',
  CATALOG_POLLER_QUEUE_URL: 'unused',
  CATALOG_POLLER_DEAD_LETTER_URL: 'unused',
};
const evaluate = (code) => () => timeNode(['--input-type=module', '--eval', code], { env });
const load = (name) => evaluate(`await import('./dist/functions/${name}/index.js')`);

const { bare, ...figures } = await compare(21, {
  bare: evaluate(''),
  help: () => timeNode([CLI, '--help']),
  webhook: load('webhook'),
  worker: load('worker'),
});

for (const [name, work, limit] of [
  ['help', '`catalog-poller --help`', 0.1],
  ['webhook', 'cold import of the webhook bundle', 0.15],
  ['worker', 'cold import of the worker bundle', 0.4],
]) {
  const more = figures[name].seconds - bare.seconds;
  row({
    work,
    measured: `${ms(figures[name].seconds)}, ${megabytes(figures[name].peak)}`,
    baseline: `bare Node: ${ms(bare.seconds)}`,
    result: `+${ms(more)}`,
    target: `+${ms(limit)}`,
    met: more <= limit,
  });
}
