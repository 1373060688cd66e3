import { hasCode } from '../../base/errors.ts';
import { isRecord } from '../../base/json.ts';
import { parseYamlDocuments } from '../../base/yaml.ts';
import { ListMeter } from './list-meter.ts';

type Fields = Record<string, unknown>;

/**
 * The kinds that are read out of a Template or a policy. A Pod or a CSV in there says what should exist, and nothing
 * about what a cluster has.
 */
export const MANIFESTS = ['CatalogSource', 'ClusterCatalog', 'ClusterExtension', 'OperatorGroup', 'Subscription'];
const MENTION = new RegExp(`kind["']?\\s*:\\s*["']?(${MANIFESTS.join('|')})\\b`);

export interface WrapperContents {
  objects: unknown[];
  /** A Template's parameters, by name. A parameter with no value is undefined. */
  parameters?: Map<string, string | undefined>;
  /**
   * What was left out. `why` completes a sentence about the wrapper, and `unread` is true if a fault could be hidden.
   */
  skipped?: { why: string; unread: boolean }[];
}

const fields = (value: unknown): Fields => (isRecord(value) ? value : {});
const items = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const forbids = ({ complianceType }: Fields): boolean =>
  typeof complianceType === 'string' && complianceType.toLowerCase() === 'mustnothave';
const FORBIDDEN = { why: 'says mustnothave of an object, which is left out.', unread: false };

function template({ objects, parameters }: Fields): WrapperContents {
  const values = items(parameters)
    .map(fields)
    .flatMap(({ name, value = '' }) => {
      const text = value === null || typeof value === 'object' ? '' : String(value);
      return typeof name === 'string' ? [[name, text || undefined] as const] : [];
    });
  return { objects: items(objects), parameters: new Map(values) };
}

function policy({ spec }: Fields): WrapperContents {
  const { disabled, 'policy-templates': templates } = fields(spec);
  if (disabled === true) return { objects: [], skipped: [{ why: 'is disabled, and is left out.', unread: false }] };
  return { objects: items(templates).map((one) => fields(one).objectDefinition) };
}

/**
 * Returns the namespace if the selector includes exactly one, by name. Only a cluster can resolve a pattern or a label
 * selector.
 */
function soleNamespace(selector: unknown): string | undefined {
  const [only, ...others] = items(fields(selector).include);
  return typeof only === 'string' && others.length === 0 && /^[a-z0-9-]+$/.test(only) ? only : undefined;
}

function inNamespace(object: unknown, namespace: string | undefined): unknown {
  if (!namespace || !isRecord(object) || String(object.kind).startsWith('Cluster')) return object;
  return { ...object, metadata: { namespace, ...fields(object.metadata) } };
}

function rawTemplates(raw: unknown): { templates: unknown[]; skipped: NonNullable<WrapperContents['skipped']> } {
  if (typeof raw !== 'string' || !MENTION.test(raw)) return { templates: [], skipped: [] };
  const unread = (why: string) => ({ templates: [], skipped: [{ why, unread: true }] });
  if (raw.includes('{{'))
    return unread('makes its objects from templates in object-templates-raw. Save them from a managed cluster.');
  try {
    const meter = new ListMeter('its text').yamlListener(raw);
    return { templates: parseYamlDocuments(raw, '', { meter }).flatMap(items), skipped: [] };
  } catch (error) {
    if (hasCode(error, 'limit-exceeded')) return unread(`has too large an object-templates-raw: ${error.message}`);
    return unread('has an object-templates-raw that is not YAML. Correct it.');
  }
}

function configurationPolicy({ spec }: Fields): WrapperContents {
  const { namespaceSelector, 'object-templates': listed, 'object-templates-raw': raw } = fields(spec);
  const { templates, skipped } = rawTemplates(raw);
  const all = [...items(listed), ...templates].map(fields);
  const namespace = soleNamespace(namespaceSelector);
  return {
    objects: all.filter((one) => !forbids(one)).map(({ objectDefinition }) => inNamespace(objectDefinition, namespace)),
    skipped: all.some(forbids) ? [...skipped, FORBIDDEN] : skipped,
  };
}

function operatorPolicy({ spec }: Fields): WrapperContents {
  if (forbids(fields(spec))) return { objects: [], skipped: [FORBIDDEN] };
  const { namespace, ...subscription } = fields(fields(spec).subscription);
  const { name, namespace: home = namespace, ...group } = fields(fields(spec).operatorGroup);
  const apiVersion = 'operators.coreos.com/v1alpha1';
  return {
    objects: [
      { apiVersion, kind: 'Subscription', metadata: { name: subscription.name, namespace }, spec: subscription },
      ...(name ? [{ apiVersion, kind: 'OperatorGroup', metadata: { name, namespace: home }, spec: group }] : []),
    ],
  };
}

const syncSet = ({ spec }: Fields): WrapperContents => ({ objects: items(fields(spec).resources) });

/** The reader for each wrapper, by API group and kind. OpenShift 3 wrote a Template with no group. */
export const WRAPPERS = new Map<string, (wrapper: Fields) => WrapperContents>([
  ['template.openshift.io/Template', template],
  ['/Template', template],
  ['policy.open-cluster-management.io/Policy', policy],
  ['policy.open-cluster-management.io/ConfigurationPolicy', configurationPolicy],
  ['policy.open-cluster-management.io/OperatorPolicy', operatorPolicy],
  ['hive.openshift.io/SyncSet', syncSet],
  ['hive.openshift.io/SelectorSyncSet', syncSet],
]);
