import { expect, test } from 'vitest';
import { compiled } from '../../lib/base/compiled.ts';
import { clusterServiceVersion } from '../../lib/domain/olm/cluster-service-version.ts';
import { writtenCatalogSource } from '../../lib/domain/olm/written-catalogs.ts';
import { resolverCatalogSource, resolverCsv } from '../../lib/domain/resolution/objects.ts';

const named = (spec) => ({ metadata: { namespace: 'ops', name: 'demo' }, spec });

test.each(['customresourcedefinitions', 'apiservicedefinitions'])(
  'doctor reads a CSV with malformed %s, but the resolver refuses it',
  (field) => {
    const csv = named({ version: '1.0.0', [field]: { required: 'widgets' } });

    expect(clusterServiceVersion.parse(csv).spec.version).toBe('1.0.0');
    for (const schema of [resolverCsv, compiled(resolverCsv)])
      expect(schema.safeParse(csv).error.issues[0].path).toEqual(['spec', field]);
  },
);

test('an empty or missing list of APIs is not malformed', () => {
  expect(compiled(resolverCsv).safeParse(named({ customresourcedefinitions: null })).success).toBe(true);
});

test('doctor reads a catalog with a malformed priority, but the resolver refuses it', () => {
  const catalog = named({ priority: 'high' });

  expect(writtenCatalogSource.parse(catalog).spec).toEqual({ priority: 'high' });
  expect(resolverCatalogSource.safeParse(catalog).success).toBe(false);
});
