// The parts that the schemas of several kinds of object share.
import * as z from 'zod';
import { count, list, part, strings, text } from './lenient.ts';

export const why = { reason: text, message: text };
const condition = z.object({
  ...why,
  type: text,
  status: text,
  phase: text,
  lastTransitionTime: text,
  lastUpdateTime: text,
  lastProbeTime: text,
  observedGeneration: count,
});
export type Condition = z.infer<typeof condition>;
export const conditions = list(condition);
export const reference = part({ kind: text, namespace: text, name: text, uid: text });
const owned = z.unknown().optional();
/**
 * An entry of managedFields: who wrote, when, and whether the write set a Subscription's package, channel or source.
 */
const writer = z.object({
  manager: text,
  subresource: text,
  time: text,
  fieldsV1: part({ 'f:spec': part({ 'f:name': owned, 'f:channel': owned, 'f:source': owned }) }),
});

export const object = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.object({
    // The kind has a default, because the API server omits it from the items in a list of built-in objects.
    kind: z.literal(kind).default(kind as z.util.NoUndefined<Kind>),
    metadata: z.object({
      name: z.string(),
      namespace: text,
      uid: text,
      resourceVersion: text,
      generation: count,
      creationTimestamp: text,
      deletionTimestamp: text,
      finalizers: list(text),
      labels: strings,
      annotations: strings,
      ownerReferences: list(reference),
      managedFields: list(writer),
    }),
    ...shape,
  });
