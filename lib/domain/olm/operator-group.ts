import * as z from 'zod';
import { list, part, text } from './lenient.ts';
import { conditions, object } from './object-parts.ts';

export const operatorGroup = object('OperatorGroup', {
  spec: part({
    serviceAccountName: text,
    upgradeStrategy: text,
    targetNamespaces: list(text),
    selector: z.unknown().optional(),
  }),
  status: part({ conditions, lastUpdated: text, namespaces: list(text) }),
});

export type OperatorGroup = z.infer<typeof operatorGroup>;
