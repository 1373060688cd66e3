import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dump } from 'js-yaml';
import { command, temporaryFile } from '../../support/command.ts';

/** Runs `doctor -f` on bytes, text or objects, as JSON and as text. */
export async function examine(...contents) {
  const args = ['doctor'];
  for (const one of contents)
    args.push('-f', await temporaryFile('saved', typeof one === 'string' || Buffer.isBuffer(one) ? one : dump(one)));
  const { status, err, out, items } = await command([...args, '-o', 'json']);
  const { out: text } = await command(args);
  return { status, err, text, items, codes: items.map(({ code }) => code), skipped: JSON.parse(out).skipped };
}

export const catalog = (spec = { updateStrategy: {} }, metadata = {}) => ({
  apiVersion: 'operators.coreos.com/v1alpha1',
  kind: 'CatalogSource',
  metadata: { name: 'tools', namespace: 'olm', ...metadata },
  spec: { sourceType: 'grpc', image: 'registry.example.com/tools:v1', ...spec },
});

/** A new directory with these files in it. */
export async function treeOf(files: Record<string, string | Buffer>) {
  const root = join(dirname(await temporaryFile('unused', '')), 'tree');
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}
