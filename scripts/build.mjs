import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { bundle, bundleFunctions, root } from './bundle.mjs';

const dist = join(root, 'dist');

await rm(dist, { recursive: true, force: true });
await Promise.all([
  bundle({ entryPoints: { 'catalog-poller': 'lib/cli/main.ts' }, outdir: join(dist, 'cli'), splitting: true }),
  bundleFunctions(join(dist, 'functions')),
]);
