import * as z from 'zod';
import { count, list, part, text } from './lenient.ts';
import { conditions, object, reference } from './object-parts.ts';

export const subscription = object('Subscription', {
  spec: part({
    name: text,
    channel: text,
    startingCSV: text,
    source: text,
    sourceNamespace: text,
    installPlanApproval: text,
  }),
  status: part({
    state: text,
    currentCSV: text,
    installedCSV: text,
    lastUpdated: text,
    installPlanRef: reference,
    installplan: reference,
    installPlanGeneration: count,
    catalogHealth: list(z.object({ catalogSourceRef: reference, healthy: z.boolean().nullish(), lastUpdated: text })),
    conditions,
  }),
});

export type Subscription = z.infer<typeof subscription>;
