import { isRecord } from '../../base/json.ts';

/** The properties that OLM resolves by. */
export interface Traits {
  /** Those of `olm.gvk`, as `group/version/kind`: there are many, so they are kept short. */
  apis?: string[] | undefined;
  /** The rest, with their values as JSON. `olm.package` is not among them. */
  properties?: [type: string, value: string][] | undefined;
}

/** The first is the bundle's own identity, and the server keeps the others from OLM. */
const LEFT_OUT = new Set(['olm.package', 'olm.bundle.object', 'olm.csv.metadata']);

export const MAX_OPENSHIFT = 'olm.maxOpenShiftVersion';

export interface Property {
  type: string;
  value?: unknown;
  /**
   * The text of a number, where OLM gets it as written: 4.20 is not 4.2. A file-based catalog has none, since opm
   * parses its numbers and does serve 4.20 as 4.2.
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

/** As Go decodes it: the key matches in any case. */
export function fieldOf(value: unknown, name: string): unknown {
  if (!isRecord(value)) return undefined;
  return value[name] ?? value[Object.keys(value).find((key) => key.toLowerCase() === name.toLowerCase()) ?? name];
}

export function textField(value: unknown, name: string): string {
  const found = fieldOf(value, name);
  return typeof found === 'string' ? found : '';
}
