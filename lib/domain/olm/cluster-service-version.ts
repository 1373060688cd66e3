import * as z from 'zod';
import { list, part, text } from './lenient.ts';
import { conditions, object, why } from './object-parts.ts';

const requirement = { kind: text, name: text, status: text, message: text };
const api = z.object({ name: text, group: text, version: text, kind: text });
/** A malformed list of APIs becomes null. Only resolution needs the APIs, so `doctor` can still examine such a CSV. */
const apis = z.preprocess(
  (value) => value ?? {},
  z
    .object({ owned: list(api), required: list(api) })
    .nullable()
    .catch(null),
);

/** A field that asks for rights. It is left unparsed here, and `rights/manifests.ts` parses it to review an upgrade. */
const demand = z.unknown().optional();

export const clusterServiceVersion = object('ClusterServiceVersion', {
  spec: part({
    version: text,
    replaces: text,
    customresourcedefinitions: apis,
    apiservicedefinitions: apis,
    install: part({
      spec: part({ deployments: list(z.object({ name: text })), permissions: demand, clusterPermissions: demand }),
    }),
    webhookdefinitions: demand,
  }),
  status: part({
    ...why,
    phase: text,
    lastTransitionTime: text,
    lastUpdateTime: text,
    conditions,
    requirementStatus: list(z.object({ ...requirement, dependents: list(z.object(requirement)) })),
  }),
});

export type ClusterServiceVersion = z.infer<typeof clusterServiceVersion>;
