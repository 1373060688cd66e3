import * as z from 'zod';
import { list, part, strings, text } from './lenient.ts';
import { conditions, object } from './object-parts.ts';

const selector = part({
  matchLabels: strings,
  matchExpressions: list(z.object({ key: text, operator: text, values: list(text) })),
});

export const clusterExtension = object('ClusterExtension', {
  spec: part({
    namespace: text,
    serviceAccount: part({ name: text }),
    source: part({
      catalog: part({
        packageName: text,
        version: text,
        channels: list(text),
        selector,
        upgradeConstraintPolicy: text,
      }),
    }),
  }),
  status: part({
    conditions,
    install: part({ bundle: part({ name: text, version: text, release: text }) }),
    activeRevisions: list(z.object({ name: text, conditions })),
  }),
});

export type ClusterExtension = z.infer<typeof clusterExtension>;
