// The CSV bytes of a long-lived process's checks, five minutes apart on a virtual clock. Nothing here is timed.
import { strictEqual } from 'node:assert';
import { MINUTE } from '../lib/base/time.ts';
import { buildImage } from '../lib/demo/images.ts';
import { listenOnLoopback } from '../lib/demo/loopback.ts';
import { startWorld } from '../test/support/virtual-world.ts';
import { storeCatalogs } from './support/catalogs.ts';
import { storeRealSizedOperators } from './support/real-sizes.ts';
import { row } from './support/report.ts';

let [bytes, requests] = [0, 0];
const listen = (begin) =>
  listenOnLoopback((raw) => {
    const exchange = begin(raw);
    if (exchange.entry.resource !== 'clusterserviceversions') return exchange;
    const apply = () => {
      const answer = exchange.apply();
      bytes += JSON.stringify(answer.body).length;
      requests++;
      return answer;
    };
    return { ...exchange, apply };
  });

const world = await startWorld({ listen });
const content = buildImage({ version: '1' });
const image = world.registry.put('index', 'latest', content);
await storeCatalogs(world.cluster.request, 10, [{ image, digest: content.digest }]);
await storeRealSizedOperators(world.cluster.request, 500, 10);
const checks = [];
for (let n = 0; n < 7; n++) {
  [bytes, requests] = [0, 0];
  const { records } = await world.pass({ write: false });
  strictEqual(records.filter(({ health }) => health === 'healthy').length, 10);
  checks.push({ bytes, requests });
  await world.advance(5 * MINUTE);
}
await world.stop();

const [first, ...idle] = checks;
const [worst] = idle.sort((a, b) => b.bytes - a.bytes);
const shown = (check) => `${(check.bytes / 1e6).toFixed(2)} MB in ${check.requests}`;
row({
  work: 'CSV bytes of an idle check of 500 operators, the worst of 6',
  measured: `${shown(worst)} requests`,
  baseline: `the whole list: ${shown(first)}`,
  result: `${((100 * worst.bytes) / first.bytes).toFixed(1)}%`,
  target: '10%',
  met: worst.bytes <= first.bytes / 10,
});
