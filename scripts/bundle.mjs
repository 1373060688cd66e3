import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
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

/** A directory a function. Code that is imported lazily gets its own files, so that a cold start doesn't parse it. */
export async function bundleFunctions(outdir) {
  await rm(outdir, { recursive: true, force: true });
  await mkdir(outdir, { recursive: true });
  await writeFile(join(outdir, 'package.json'), '{"type":"module"}\n');
  const bundles = (await readdir(join(root, 'functions'))).map((file) =>
    bundle({
      entryPoints: { index: `functions/${file}` },
      outdir: join(outdir, basename(file, '.ts')),
      splitting: true,
    }),
  );
  await Promise.all(bundles);
}
