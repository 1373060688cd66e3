import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { root } from '../../scripts/bundle.mjs';

const [directory, ...rest] = process.argv.slice(2);
if (!directory || !existsSync(join(directory, 'catalogs'))) {
  console.error('Name a directory that holds catalogs/: npm run test:corpus -- DIR');
  process.exit(2);
}
const vitest = [join(root, 'node_modules/vitest/vitest.mjs'), 'run', '--config', 'test/corpus/vitest.config.ts'];
const env = { ...process.env, CORPUS: resolve(directory) };
process.exitCode = spawnSync(process.execPath, [...vitest, ...rest], { cwd: root, env, stdio: 'inherit' }).status ?? 1;
