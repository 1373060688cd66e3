import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { requireSpecialFiles, root } from '../scripts/bundle.mjs';
import { PATCHES, patching, requireLoaded } from '../scripts/patches.mjs';
import { temporaryFile } from './support/command.ts';

async function project(files) {
  const directory = dirname(await temporaryFile('.keep', ''));
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(directory, path)), { recursive: true });
    await writeFile(join(directory, path), text);
  }
  return directory;
}

const FILE = 'node_modules/dep/index.js';

async function patched(patch) {
  const files = { 'main.js': "import 'dep';", [FILE]: 'console.log(G.Heavy, G.Heavy);' };
  const { outputFiles, metafile } = await build({
    absWorkingDir: await project(files),
    entryPoints: ['main.js'],
    bundle: true,
    write: false,
    metafile: true,
    logLevel: 'silent',
    plugins: [patching([patch])],
  });
  requireLoaded([patch.file], [metafile]);
  return outputFiles[0].text;
}

test('a patch replaces each occurrence of its text, or the whole file', async () => {
  expect(await patched({ file: FILE, find: 'G.Heavy', text: '1' })).toContain('console.log(1, 1)');
  expect(await patched({ file: FILE, text: 'console.log(2);' })).toContain('console.log(2)');
});

test('a patch whose text is gone fails the build', async () => {
  await expect(patched({ file: FILE, find: 'G.Other', text: '1' })).rejects.toThrow('no longer has the text G.Other');
});

test('a patch whose file is never loaded fails the build', async () => {
  const file = 'node_modules/dep/moved.js';
  await expect(patched({ file, text: '' })).rejects.toThrow(`never loaded them: ${file}`);
});

test("the product's bundles must load every patched file, stand-in and file with neighbours", () => {
  for (const file of [...PATCHES.map(({ file }) => file), 'native-fetch.mjs', 'node-sqlite3-wasm.js'])
    expect(() => requireSpecialFiles([{ inputs: {} }])).toThrow(file);
});

test("the Dockerfile's install command fetches devDependencies under NODE_ENV=production", async () => {
  const [, install] = /^RUN (npm ci.*)$/m.exec(await readFile(join(root, 'Dockerfile'), 'utf8'));
  const manifest = { devDependencies: { dep: 'file:dep' } };
  const packages = {
    '': manifest,
    dep: { version: '1.0.0', dev: true },
    'node_modules/dep': { resolved: 'dep', link: true },
  };
  const cwd = await project({
    'package.json': JSON.stringify(manifest),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
    'dep/package.json': '{"name":"dep","version":"1.0.0"}',
  });
  const quiet = { npm_config_offline: 'true', npm_config_audit: 'false', npm_config_update_notifier: 'false' };
  const env = { PATH: process.env.PATH, HOME: cwd, NODE_ENV: 'production', ...quiet };
  await promisify(execFile)('sh', ['-c', install], { cwd, env });
  expect(existsSync(join(cwd, 'node_modules/dep/package.json'))).toBe(true);
});
