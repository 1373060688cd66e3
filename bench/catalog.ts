// Time and peak memory of reading an index image. Each read runs in a process of its own, against a registry in this one.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { dump } from 'js-yaml';
import { readImageCatalog } from '../lib/catalog/read/image.ts';
import { buildImage, buildLayer } from '../lib/demo/images.ts';
import { startRegistry } from '../lib/demo/registry/server.ts';
import { parseReference } from '../lib/image/reference.ts';
import { RegistryClient } from '../lib/registry/client.ts';
import { ociRepository } from '../lib/registry/repository.ts';
import { systemClock } from '../lib/time/clock.ts';

const BUNDLES = 20;
const labels = { 'operators.operatorframework.io.index.configs.v1': '/configs' };

async function read(image) {
  const reference = parseReference(image);
  const repository = ociRepository(new RegistryClient(systemClock), reference, { credentials: [], problems: [] });
  const start = performance.now();
  const { bundles, problems } = await readImageCatalog(repository, await repository.digestOfTag('v1'), {});
  const seconds = (performance.now() - start) / 1000;
  // getrusage's peak would include the parent's, from before the exec.
  const peak = (Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]) * 1024) / 1e6;
  console.log(JSON.stringify({ seconds, peak, bundles: bundles.length, problems: problems.length }));
}

/** About 400 kB, mostly CSV metadata, which is slower to parse than inline manifests. */
function packageText(write) {
  const words = (count) =>
    randomBytes(count * 3)
      .toString('hex')
      .replace(/.{6}/g, 'w$& ')
      .trim();
  const times = (length, make) => Array.from({ length }, (_, index) => make(index));
  const descriptor = () => ({ path: words(1), displayName: words(2), description: words(12) });
  const entries = times(BUNDLES, (n) => ({ name: `NAME.v${n}`, ...(n && { replaces: `NAME.v${n - 1}` }) }));
  const bundles = entries.map(({ name }, n) => ({
    schema: 'olm.bundle',
    package: 'NAME',
    name,
    image: `example.com/NAME:${n}`,
    properties: [
      { type: 'olm.package', value: { packageName: 'NAME', version: `${n}.0.0` } },
      {
        type: 'olm.csv.metadata',
        value: { description: words(900), crdDescriptions: { owned: [{ specDescriptors: times(70, descriptor) }] } },
      },
    ],
  }));
  const channel = { schema: 'olm.channel', package: 'NAME', name: 'stable', entries };
  return [{ schema: 'olm.package', name: 'NAME', defaultChannel: 'stable' }, channel, ...bundles].map(write).join('');
}

function catalogOf(write, packages) {
  const text = packageText(write);
  const file = Array.from({ length: packages }, (_, n) => text.replaceAll('NAME', `p${n}`)).join('');
  return { packages, size: file.length, layer: buildLayer({ 'configs/catalog': file }) };
}

async function compare() {
  const registry = await startRegistry();
  const measure = async (name, { packages, size, layer }, unrelated = []) => {
    const image = registry.put('index', 'v1', buildImage({ version: '1', labels, baseLayers: [...unrelated, layer] }));
    const { stdout } = await promisify(execFile)(process.execPath, [process.argv[1], image]);
    const { seconds, peak, bundles, problems } = JSON.parse(stdout);
    if (bundles !== packages * BUNDLES || problems > 0) throw new Error(`${name} was misread: ${stdout}`);
    console.log(
      `| ${name} | ${packages} | ${(size / 1e6).toFixed(0)} MB | ${seconds.toFixed(1)} s | ${peak.toFixed(0)} MB |`,
    );
  };
  const json = (object) => `${JSON.stringify(object)}\n`;
  const yaml = (object) => `---\n${dump(object)}`;
  const large = catalogOf(json, 320);
  await measure('JSON', catalogOf(json, 32));
  await measure('JSON', large);
  await measure('YAML', catalogOf(yaml, 27));
  await measure('YAML', catalogOf(yaml, 270));
  const content = randomBytes(25_000).toString('hex');
  const filler = buildLayer(Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`usr/${n}`, content])));
  await measure('JSON, above 1 GB of other layers', large, Array(20).fill(filler));
  await registry.stop();
}

await (process.argv[2] ? read(process.argv[2]) : compare());
