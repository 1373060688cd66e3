import { mkdir, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  mainFields: ['module', 'main'],
  alias: { 'node-fetch': './scripts/native-fetch.mjs' },
  minify: true,
  keepNames: true,
  logLevel: 'warning',
  // Bundled CommonJS packages still require Node's built-in modules.
  banner: { js: "import{createRequire as __require}from'node:module';const require=__require(import.meta.url);" },
};

await rm('dist', { recursive: true, force: true });
await mkdir('dist/functions', { recursive: true });
await Promise.all([
  build({ ...shared, entryPoints: { 'catalog-poller': 'lib/cli/main.ts' }, outdir: 'dist/cli', splitting: true }),
  build({ ...shared, entryPoints: ['functions/*.ts'], outdir: 'dist/functions' }),
  writeFile('dist/functions/package.json', '{"type":"module"}\n'),
]);
