import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../support/command.ts';

const doctor = (name, ...flags) => command(['doctor', '-f', join(process.env.CORPUS, 'reports', name), ...flags]);

test('a Helm template must be rendered first', async () => {
  const { status, out, err } = await doctor('helm-template.yaml');
  expect({ status, err }).toEqual({ status: 2, err: expect.stringContaining('Helm template. Render it first') });
  expect(out).not.toContain('Nothing is wrong');
});

test("a Template's catalog is linted, beside a ClusterCatalog that doesn't serve", async () => {
  expect(await doctor('wrapped', '-o', 'json')).toMatchObject({
    status: 1,
    items: [
      { code: 'catalog-image-missing', object: { kind: 'ClusterCatalog' } },
      { code: 'empty-update-strategy', object: { kind: 'CatalogSource' } },
    ],
  });
});
