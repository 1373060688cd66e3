import { copyFile, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { pageScript } from './page-script.mjs';
import { PATCHES, patching, requireLoaded } from './patches.mjs';

export const root = fileURLToPath(new URL('..', import.meta.url));

const SQLITE = 'node_modules/node-sqlite3-wasm/dist/node-sqlite3-wasm';
const TINYPOOL = 'node_modules/tinypool/dist';
const THREADS = 'lib/adapters/content/threads';
const ALIASES = { 'node-fetch': './scripts/native-fetch.mjs', 'form-data': './scripts/native-form-data.mjs' };

/** For bundles that hold the whole product. Throws if a file that is patched, aliased or given neighbours was not loaded. */
export function requireSpecialFiles(metafiles) {
  const standIns = Object.values(ALIASES).map((file) => file.slice('./'.length));
  const withNeighbours = [`${SQLITE}.js`, `${TINYPOOL}/index.js`, `${THREADS}/location.ts`];
  requireLoaded([...PATCHES.map(({ file }) => file), ...standIns, ...withNeighbours], metafiles);
}

export async function bundle({ plugins = [], ...options }) {
  const { metafile } = await build({
    absWorkingDir: root,
    bundle: true,
    platform: 'node',
    target: 'node20.19',
    format: 'esm',
    mainFields: ['module', 'main'],
    alias: ALIASES,
    // Stack traces need the names, and `keepNames` would slow the making of every closure.
    minifySyntax: true,
    minifyWhitespace: true,
    logLevel: 'warning',
    // Bundled CommonJS packages still require Node's built-in modules.
    banner: {
      js: "import{createRequire as __newRequire}from'node:module';const require=__newRequire(import.meta.url);",
    },
    define: { __dirname: 'import.meta.dirname' },
    metafile: true,
    plugins: [patching(PATCHES), pageScript, ...plugins],
    ...options,
  });
  // Each of these looks for further files beside the one that holds its code.
  for (const [output, { inputs }] of Object.entries(metafile.outputs)) {
    const holds = (file) => Object.keys(inputs).some((input) => input.endsWith(file));
    const directory = resolve(root, dirname(output));
    if (holds(`${SQLITE}.js`))
      await copyFile(join(root, `${SQLITE}.wasm`), join(directory, `${basename(SQLITE)}.wasm`));
    if (holds(`${TINYPOOL}/index.js`)) await bundleModules(join(directory, 'entry'), `${TINYPOOL}/entry/worker.js`);
    if (holds(`${THREADS}/location.ts`)) {
      const tasks = await bundleTasks(directory);
      Object.assign(metafile.inputs, tasks.inputs);
      Object.assign(metafile.outputs, tasks.outputs);
    }
  }
  return metafile;
}

/** What the worker threads run. */
export const bundleTasks = (directory) => bundleModules(join(directory, 'threads'), `${THREADS}/tasks.ts`);

async function bundleModules(outdir, entry) {
  const metafile = await bundle({ entryPoints: [entry], outdir, splitting: true });
  await writeFile(join(outdir, 'package.json'), '{"type":"module"}\n');
  return metafile;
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
  requireSpecialFiles(await Promise.all(bundles));
}
