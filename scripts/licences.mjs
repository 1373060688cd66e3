import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The licences of the packages in a bundle, which has to carry them. */
export async function licencesOf(metafile, root) {
  const folders = Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
  const sections = [...new Set(folders)].sort().map(async (folder) => {
    const read = (file) => readFile(join(root, folder, file), 'utf8');
    const { name, version, license } = JSON.parse(await read('package.json'));
    const files = (await readdir(join(root, folder))).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...(await Promise.all(files.map(read)))].join('\n\n');
  });
  return (await Promise.all(sections)).join(`\n${'-'.repeat(80)}\n`);
}
