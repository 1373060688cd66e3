import { isRecord } from '../../base/json.ts';

/** The properties that OLM resolves by. */
export interface Traits {
  /** The `olm.gvk` properties, each as `group/version/kind`. There are many, so they are kept short. */
  apis?: string[] | undefined;
  /** The other properties, with their values as JSON. `olm.package` is not among them. */
  properties?: [type: string, value: string][] | undefined;
}

/**
 * `olm.package` is stored as the bundle's package and version. The catalog server doesn't pass the other two to OLM's
 * resolver.
 */
const LEFT_OUT = new Set(['olm.package', 'olm.bundle.object', 'olm.csv.metadata']);

export const MAX_OPENSHIFT = 'olm.maxOpenShiftVersion';

export interface Property {
  type: string;
  value?: unknown;
  /**
   * The original text of a number, for the cases in which OLM gets it as written, so that 4.20 differs from 4.2. This
   * is unset for a file-based catalog, because opm parses its numbers and does serve 4.20 as 4.2.
   */
  written?: string | undefined;
}

export function traitsOf(all: Property[]): Traits {
  const apis: string[] = [];
  const properties: [string, string][] = [];
  for (const { type, value, written } of all) {
    if (type === 'olm.gvk') apis.push(apiOf(value));
    else if (!LEFT_OUT.has(type)) properties.push([type, written ?? JSON.stringify(value ?? null)]);
  }
  return { ...(apis.length > 0 && { apis }), ...(properties.length > 0 && { properties }) };
}

export function apiOf(value: unknown): string {
  return `${textField(value, 'group')}/${textField(value, 'version')}/${textField(value, 'kind')}`;
}

/** Reads a field as Go's JSON decoder does, where a key matches in any case. */
export function fieldOf(value: unknown, name: string): unknown {
  if (!isRecord(value)) return undefined;
  return value[name] ?? value[Object.keys(value).find((key) => key.toLowerCase() === name.toLowerCase()) ?? name];
}

export function textField(value: unknown, name: string): string {
  const found = fieldOf(value, name);
  return typeof found === 'string' ? found : '';
}
