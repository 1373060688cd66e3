import type * as z from 'zod';
import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { fieldOf, textField } from '../../domain/catalog/traits.ts';
import { clusterExtension } from '../../domain/olm/cluster-extension.ts';
import { operatorGroup } from '../../domain/olm/operator-group.ts';
import { subscription } from '../../domain/olm/subscription.ts';
import { resolverCatalogSource, resolverCsv } from '../../domain/resolution/objects.ts';
import { namespacedName, type OlmObjects } from '../../domain/resolution/tenant.ts';
import { resolverClusterCatalog, type V1Objects } from '../../domain/resolution/v1/objects.ts';

type Saved = Record<string, unknown>[];
type Named = { metadata: { namespace: string; name: string } };

function all<T extends Named>(saved: Saved, kind: string, schema: z.ZodType<T>): T[] {
  const version = (object: unknown): number => Number(fieldOf(fieldOf(object, 'metadata'), 'resourceVersion')) || 0;
  const oldestFirst = saved.filter((object) => object.kind === kind).sort((a, b) => version(a) - version(b));
  const objects = oldestFirst.map((object) => {
    const { data, error } = schema.safeParse(object);
    if (!error) return data;
    const name = textField(fieldOf(object, 'metadata'), 'name');
    const message = `The ${kind} ${quoted(name)} has a wrong ${error.issues[0]?.path.join('.')}. Save it again with \`kubectl get -o yaml\`.`;
    throw new PollerError('invalid-file', message);
  });
  // A must-gather holds many objects twice, so keep only the newest copy of each.
  return [...new Map(objects.map((object) => [namespacedName(object.metadata), object])).values()];
}

export function olmObjectsIn(saved: Saved): OlmObjects {
  return {
    subscriptions: all(saved, 'Subscription', subscription),
    csvs: all(saved, 'ClusterServiceVersion', resolverCsv),
    groups: all(saved, 'OperatorGroup', operatorGroup),
    catalogs: all(saved, 'CatalogSource', resolverCatalogSource),
    allCatalogs: false,
    saved: true,
    unseen: null,
  };
}

export function v1ObjectsIn(saved: Saved): V1Objects {
  return {
    extensions: all(saved, 'ClusterExtension', clusterExtension),
    catalogs: all(saved, 'ClusterCatalog', resolverClusterCatalog),
  };
}
