import * as z from 'zod';
import { count, list, part, text } from './lenient.ts';
import { conditions, object, reference } from './object-parts.ts';

export const installPlan = object('InstallPlan', {
  spec: part({ approved: z.boolean().nullish(), generation: count, clusterServiceVersionNames: list(text) }),
  status: part({
    phase: text,
    message: text,
    conditions,
    plan: list(z.object({ status: text, resource: reference })),
    startTime: text,
    bundleLookups: list(z.object({ path: text, catalogSourceRef: reference, conditions })),
  }),
});
