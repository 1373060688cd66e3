// Bundles one benchmark and runs it, since Node 20 can't run TypeScript: node bench/run.mjs NAME [ARGUMENTS]
import { spawnSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle } from '../scripts/bundle.mjs';

const [name, ...args] = process.argv.slice(2);
const directory = await mkdtemp(join(tmpdir(), 'catalog-poller-bench-'));
try {
  const outfile = join(directory, 'bench.mjs');
  await bundle({ entryPoints: [`bench/${name}.ts`], outfile });
  process.exitCode = spawnSync(process.execPath, [outfile, ...args], { stdio: 'inherit' }).status ?? 1;
} finally {
  await rm(directory, { recursive: true });
}
