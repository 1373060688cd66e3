// Records what a release prints and stores: node test/releases/record.mjs NAME RELEASE/dist/cli/catalog-poller.js [SCENE...]
// Run `npm run build` in the release's checkout first. Never record a name again with other code.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { dump } from 'js-yaml';
import { bundle, root } from '../../scripts/bundle.mjs';

const [name, cli, ...chosen] = process.argv.slice(2);
if (!cli || !existsSync(cli)) {
  console.error('Give the name of the release, and the path of its built dist/cli/catalog-poller.js.');
  process.exit(2);
}

const scratch = await mkdtemp(join(tmpdir(), 'catalog-poller-record-'));
try {
  // Node 20 can't run TypeScript, so it is bundled first.
  const outfile = join(scratch, 'story.mjs');
  await bundle({ entryPoints: ['test/releases/scenes.ts'], outfile });
  const { SCENES, play } = await import(pathToFileURL(outfile));
  const unknown = chosen.find((scene) => !(scene in SCENES));
  if (unknown) throw new Error(`There is no scene "${unknown}". Choose from: ${Object.keys(SCENES).join(', ')}.`);
  const folder = join(root, 'test/releases', name);
  await mkdir(join(folder, 'snapshots'), { recursive: true });
  const save = (file, content) =>
    writeFile(
      join(folder, `${file}.yaml`),
      `# Recorded from ${name} by record.mjs. Don't edit it.\n${dump(content, { lineWidth: -1, noRefs: true })}`,
    );
  for (const scene of chosen.length > 0 ? chosen : Object.keys(SCENES)) {
    const { steps, stored } = await play(scene, { cli: resolve(cli) });
    await save(scene, steps);
    for (const [file, content] of Object.entries(stored ?? {})) await save(file, content);
  }
  execFileSync(join(root, 'node_modules/.bin/biome'), ['format', '--write', folder], { cwd: root });
} finally {
  await rm(scratch, { recursive: true });
}
