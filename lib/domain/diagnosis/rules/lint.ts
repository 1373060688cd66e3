import { distance } from 'fastest-levenshtein';
import { isRecord } from '../../../base/json.ts';
import { FOLLOW } from '../../olm/lock.ts';
import { type Policy, policyInForce } from '../../policy/policy.ts';
import { type DiagnosedCause, objectNameOf, type Rule } from '../finding.ts';
import { imageSourceMistakes, imageSourceOf } from '../image-source.ts';
import type { Of } from '../objects.ts';
import { isLocked, lastApplied, type Mistake, NEEDS_NO_POLL, pollingMistakes } from '../polling.ts';
import type { ObjectSnapshot } from '../snapshot.ts';

type Catalog = Of<'CatalogSource' | 'ClusterCatalog'>;

interface Schema {
  /** The paths of the known fields. If none of a field's children is listed, its content is not linted. */
  fields: string[];
  /** Maps a key that another API uses to the field that means the same here. */
  aliases: Map<string, string>;
}

const V0_POLL = 'spec.updateStrategy.registryPoll.interval';
const V1_POLL = 'spec.source.image.pollIntervalMinutes';
const TOP = ['apiVersion', 'kind', 'metadata', 'status', 'spec'];
const V0_FIELDS = [
  ...TOP,
  ...[
    ...[
      'sourceType',
      'image',
      'address',
      'configMap',
      'priority',
      'secrets',
      'displayName',
      'description',
      'publisher',
    ],
    ...['icon', 'icon.base64data', 'icon.mediatype'],
    ...['updateStrategy', 'updateStrategy.registryPoll', 'updateStrategy.registryPoll.interval', 'grpcPodConfig'],
  ].map((field) => `spec.${field}`),
  ...[
    ...['nodeSelector', 'tolerations', 'affinity', 'priorityClassName', 'securityContextConfig', 'memoryTarget'],
    ...['extractContent', 'extractContent.catalogDir', 'extractContent.cacheDir'],
  ].map((field) => `spec.grpcPodConfig.${field}`),
];

const V1_FIELDS = [
  ...TOP,
  ...['priority', 'availabilityMode', 'source', 'source.type', 'source.image'].map((field) => `spec.${field}`),
  ...['spec.source.image.ref', V1_POLL],
];

const SCHEMAS: Record<Catalog['kind'], Schema> = {
  CatalogSource: {
    fields: V0_FIELDS,
    aliases: new Map([
      ['imagePullSecrets', 'spec.secrets'],
      ['pollInterval', V0_POLL],
      ['pollIntervalMinutes', V0_POLL],
    ]),
  },
  ClusterCatalog: {
    fields: V1_FIELDS,
    aliases: new Map([
      ['image', 'spec.source.image.ref'],
      ['sourceType', 'spec.source.type'],
      ...['poll', 'pollInterval', 'updateStrategy'].map((key) => [key, V1_POLL] as const),
    ]),
  },
};

interface StrayField {
  path: string;
  /** The field that was probably meant. */
  meant: string | undefined;
}

function strayFields(schema: Schema, value: unknown, prefix = ''): StrayField[] {
  if (!isRecord(value) || !schema.fields.some((field) => field.startsWith(prefix))) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    const path = prefix + key;
    const known = schema.fields.includes(path) && !key.includes('.');
    return known ? strayFields(schema, child, `${path}.`) : [{ path, meant: meaningOf(schema, key) }];
  });
}

function meaningOf({ fields, aliases }: Schema, key: string): string | undefined {
  const gap = (field: string): number => distance(key.toLowerCase(), field.replace(/.*\./, '').toLowerCase());
  const near = fields.filter((field) => gap(field) <= Math.min(2, key.length / 4));
  return aliases.get(key) ?? near.sort((a, b) => gap(a) - gap(b))[0];
}

function strayField({ path, meant }: StrayField, where: string, catalog: Catalog): Mistake {
  const { kind, metadata } = catalog;
  const locked = catalog.kind === 'CatalogSource' ? isLocked(catalog) : FOLLOW in metadata.annotations;
  const remedy =
    locked && (meant === V1_POLL || meant?.startsWith('spec.updateStrategy'))
      ? `Remove the field. ${NEEDS_NO_POLL}`
      : `Write the field as ${meant}.`;
  return {
    code: meant ? 'misplaced-field' : 'unknown-field',
    // A field that resembles no known field may come from a newer OLM, so it is only a warning.
    severity: meant ? 'error' : 'warning',
    message: `${path} is not a field of a ${kind}, so it has no effect.`,
    evidence: [`${path} is set in ${where}`],
    remedy: meant
      ? remedy
      : `Remove the field. To list the valid fields, run kubectl explain ${kind.toLowerCase()}.spec`,
  };
}

function fieldMistakes(catalog: Catalog): Mistake[] {
  const schema = SCHEMAS[catalog.kind];
  const written = strayFields(schema, catalog);
  const dropped = strayFields(schema, lastApplied(catalog.metadata.annotations)).filter(
    ({ path }) => !written.some((field) => field.path === path),
  );
  // A CatalogSource's spec.poll has a rule of its own.
  const others = (fields: StrayField[]): StrayField[] =>
    fields.filter(({ path }) => path !== 'spec.poll' || catalog.kind !== 'CatalogSource');
  return [
    ...others(written).map((field) => strayField(field, 'the object', catalog)),
    ...others(dropped).map((field) => strayField(field, 'the last applied configuration', catalog)),
  ];
}

/**
 * The policy that the catalog's own settings ask for. OLM's poll and the cluster's mode are left out, so the mode comes
 * only from an annotation, the config file or a lock.
 */
function statedPolicy(snapshot: ObjectSnapshot, catalog: Catalog): Policy {
  const { sourceType, image } = catalog.spec;
  const metadata = { ...catalog.metadata, generation: 0, managedFields: [] };
  const spec = typeof sourceType === 'string' && typeof image === 'string' ? { sourceType, image } : {};
  return policyInForce(
    catalog.kind === 'CatalogSource'
      ? { metadata, spec }
      : { metadata, spec: { source: { image: imageSourceOf(catalog) } } },
    // Ignore the controls that the poller has recorded in its state. The lint judges only the written settings.
    { ...snapshot.governance, maxMode: 'roll', replacesControls: snapshot.governance?.annotationsFor !== undefined },
    null,
    0,
  );
}

function annotationMistakes({ problem }: Policy): Mistake[] {
  if (!problem) return [];
  const message = "The poller can't read one of this catalog's annotations, so the poller doesn't roll the catalog.";
  return [{ code: 'invalid-annotation', severity: 'error', message, evidence: [], remedy: problem }];
}

function mistakesIn(snapshot: ObjectSnapshot, catalog: Catalog): Mistake[] {
  const policy = statedPolicy(snapshot, catalog);
  const ofRefresh =
    catalog.kind === 'CatalogSource'
      ? pollingMistakes(catalog, policy.mode, snapshot.aim)
      : imageSourceMistakes(catalog, policy.mode, snapshot.aim);
  return [...ofRefresh, ...fieldMistakes(catalog), ...annotationMistakes(policy)];
}

/** Finds the mistakes in a CatalogSource that OLM accepts without an error. */
export const lintCatalogs: Rule = (snapshot) =>
  snapshot.all('CatalogSource').flatMap((catalog) =>
    mistakesIn(snapshot, catalog).map((mistake): DiagnosedCause => {
      const crashes = mistake.code === 'empty-update-strategy' && catalog.metadata.uid !== '';
      const blocks = crashes ? snapshot.namespacesWith('Subscription') : [];
      return { ...mistake, stage: crashes ? 'catalog' : 'other', object: objectNameOf(catalog), blocks };
    }),
  );

export const lintClusterCatalogs: Rule = (snapshot) =>
  snapshot.all('ClusterCatalog').flatMap((catalog) =>
    mistakesIn(snapshot, catalog).map(
      (mistake): DiagnosedCause => ({
        ...mistake,
        stage: 'other',
        object: objectNameOf(catalog),
        blocks: [],
        extensions: [],
      }),
    ),
  );
