// Prints how much longer than bare Node each packaged function takes to start. Run `npm run package` first.
import { execFileSync } from 'node:child_process';

const RUNS = 15;
const env = {
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  CATALOG_POLLER_CONFIG: 'dist/functions/config.yaml',
  CATALOG_POLLER_QUEUE_URL: 'unused',
  CATALOG_POLLER_DEAD_LETTER_URL: 'unused',
};
const times = { node: [], schedule: [], webhook: [], ecr: [], worker: [] };

for (let run = 0; run < RUNS; run++) {
  for (const [name, samples] of Object.entries(times)) {
    const code = name === 'node' ? '' : `await import('./dist/functions/${name}/index.js')`;
    const start = performance.now();
    execFileSync(process.execPath, ['--input-type=module', '-e', code], { env });
    samples.push(performance.now() - start);
  }
}

const median = (samples) => samples.toSorted((a, b) => a - b)[RUNS >> 1];
const { node, ...functions } = times;
console.log(`node ${process.version}: ${median(node).toFixed(0)} ms (medians of ${RUNS})`);
for (const [name, samples] of Object.entries(functions)) {
  console.log(`${name}: +${(median(samples) - median(node)).toFixed(0)} ms`);
}
