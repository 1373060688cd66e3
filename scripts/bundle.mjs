import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

export const root = fileURLToPath(new URL('..', import.meta.url));

export function bundle(options) {
  return build({
    absWorkingDir: root,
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
    ...options,
  });
}

export async function bundleFunctions(outdir) {
  await mkdir(outdir, { recursive: true });
  await writeFile(join(outdir, 'package.json'), '{"type":"module"}\n');
  return bundle({ entryPoints: ['functions/*.ts'], outdir });
}
