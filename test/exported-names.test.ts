import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const LIB = new URL('../lib/', import.meta.url);
const DECLARATION = /^export (?:async |abstract )?(?:function\*?|const|let|class|type|interface|enum) (\w+)/gm;
const LIST = /^export (?:type )?\{([^}]*)\}/gm;

function namesExportedBy(file) {
  const source = readFileSync(new URL(file, LIB), 'utf8');
  const declared = [...source.matchAll(DECLARATION)].map(([, name]) => name);
  const listed = [...source.matchAll(LIST)].flatMap(([, list]) => list.match(/\w+(?=\s*(,|$))/g) ?? []);
  return new Set([...declared, ...listed]);
}

test('no two files of lib/ export the same name', () => {
  const files = readdirSync(LIB, { recursive: true }).filter((file) => /^(?!demo\/).*\.ts$/.test(file));
  const exporters = new Map();
  for (const file of files)
    for (const name of namesExportedBy(file)) exporters.set(name, [...(exporters.get(name) ?? []), file]);

  expect(exporters.get('PollerError')).toEqual(['base/errors.ts']);
  expect([...exporters].flatMap(([name, from]) => (from.length > 1 ? `${name}: ${from.join(', ')}` : []))).toEqual([]);
});
