import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bundle, bundleFunctions, requireSpecialFiles, root } from './bundle.mjs';
import { licencesOf } from './licences.mjs';
import { bundlePageScript } from './page-script.mjs';

const dist = join(root, 'dist');

await rm(dist, { recursive: true, force: true });
const [cli] = await Promise.all([
  bundle({ entryPoints: { 'catalog-poller': 'lib/hosts/cli/main.ts' }, outdir: join(dist, 'cli'), splitting: true }),
  bundleFunctions(join(dist, 'functions')),
]);
requireSpecialFiles([cli]);
Object.assign(cli.outputs, (await bundlePageScript()).metafile.outputs);
await writeFile(join(dist, 'cli', 'THIRD-PARTY-LICENSES.txt'), await licencesOf(cli, root));
