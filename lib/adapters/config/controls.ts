import * as z from 'zod';
import { globMatches } from '../../base/text.ts';
import { parseDelay } from '../../base/time.ts';
import {
  ANNOTATION_PREFIX,
  type Annotations,
  GATES,
  MODES,
  parseApproval,
  parseCeiling,
  parseInterval,
  parseTime,
  STRATEGIES,
  UPGRADES,
} from '../../domain/policy/settings.ts';
import { parseWindow } from '../../domain/policy/window.ts';
import { namespaceName, nonEmptyText, parsed, section } from './fields.ts';

/** A setting that stands in for an annotation. The annotation's own parser validates the value, which stays text. */
function like(parse: (text: string) => unknown): z.ZodOptional<z.ZodType<string, string | number>> {
  return parsed((value) => {
    parse(value);
    return value;
  }).optional();
}

const clusterPattern = nonEmptyText.regex(
  /^[\w.*-]+$/,
  'a cluster name has letters, digits and ._-, and * matches anything',
);

/** The controls that can be set for a whole cluster, as well as for one catalog. */
export const clusterControls = {
  window: like(parseWindow),
  rollAfter: like(parseDelay),
  gate: z.enum(GATES, 'write manual or impact').optional(),
  after: z
    .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(clusterPattern, 'list cluster names'))
    .optional(),
  soak: like(parseDelay),
};

export const catalogControls = section({
  /** The catalog's name, in which `*` matches anything. */
  name: nonEmptyText,
  namespace: namespaceName.optional(),
  ...clusterControls,
  mode: z.enum(MODES, 'write roll, observe or ignore').optional(),
  strategy: z.enum(STRATEGIES, 'write surge, olm or recreate').optional(),
  interval: like(parseInterval),
  approved: like(parseApproval),
  hold: nonEmptyText.optional(),
  holdUntil: like(parseTime),
});

export const operatorControls = section({
  /** The package's name. Both here and in `namespace`, `*` matches anything. */
  package: nonEmptyText,
  namespace: nonEmptyText.regex(/^[a-z0-9*-]+$/, 'a namespace has lower-case letters, digits and dashes').optional(),
  upgrade: z.enum(UPGRADES, 'write auto or manual').optional(),
  upTo: parsed(parseCeiling).optional(),
  window: like(parseWindow),
  hold: nonEmptyText.optional(),
  holdUntil: like(parseTime),
});

export type Controlled = Pick<z.infer<typeof catalogControls>, keyof typeof clusterControls> & {
  catalogs: z.infer<typeof catalogControls>[];
  rollNamespaces?: string[] | undefined;
};

/**
 * Returns the annotations that the config file gives a catalog: first the cluster's settings, then those of each entry
 * that matches. The cluster names that the patterns in `after` match are added to `after`, so that the poller notices
 * when a cluster stops matching.
 */
export function configuredAnnotations(
  cluster: Controlled,
  namespace: string,
  name: string,
  matching: (patterns: string[]) => string[],
): Annotations[] {
  const { window, rollAfter, gate, after, soak, rollNamespaces } = cluster;
  // A ClusterCatalog has no namespace, so `rollNamespaces` doesn't apply to it.
  const mode = namespace && rollNamespaces?.includes(namespace) === false ? 'observe' : undefined;
  const entries = entriesFor(cluster, namespace, name).map(
    ({ name: _name, namespace: _namespace, ...controls }) => controls,
  );
  return [{ window, rollAfter, gate, after, soak, mode }, ...entries].map(({ after, ...controls }) =>
    asAnnotations({ ...controls, after: after && [...new Set([...after, ...matching(after)])] }),
  );
}

/** The annotations that the entries in `operators` give one operator. */
export function configuredForOperator(
  entries: z.infer<typeof operatorControls>[],
  operator: { namespace: string; package: string },
): Annotations[] {
  return entries.flatMap(({ package: name, namespace = '*', ...controls }) =>
    globMatches(name, operator.package) && globMatches(namespace, operator.namespace) ? [asAnnotations(controls)] : [],
  );
}

function asAnnotations(controls: object): Annotations {
  return Object.fromEntries(
    Object.entries(controls).flatMap(([key, value]) =>
      value === undefined ? [] : [[ANNOTATION_PREFIX + kebab(key), `${value}`]],
    ),
  );
}

export function entriesFor({ catalogs }: Controlled, namespace: string, name: string): Controlled['catalogs'] {
  return catalogs.filter((entry) => globMatches(entry.name, name) && (entry.namespace ?? namespace) === namespace);
}

function kebab(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
