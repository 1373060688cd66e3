import type { KubeObject } from '../objects.ts';
import { badRequest } from './errors.ts';

export interface Requirement {
  key: string;
  /** Left out where the key only has to exist. */
  values?: string[];
  negated?: boolean;
}

export function parseSelector(text: string): Requirement[] {
  const terms = text.split(/,(?![^(]*\))/).map((term) => term.trim());
  return terms.filter(Boolean).map((term) => {
    const exists = /^(!?)\s*([\w./-]+)$/.exec(term);
    if (exists) return { key: exists[2] ?? '', negated: exists[1] === '!' };
    const [, key, operator, values = ''] =
      /^([\w./-]+)\s*(==?|!=)\s*([\w.:/-]*)$/.exec(term) ?? /^([\w./-]+)\s+(in|notin)\s*\((.*)\)$/.exec(term) ?? [];
    if (!key) throw badRequest(`unable to parse requirement: "${term}"`);
    const negated = operator === '!=' || operator === 'notin';
    return { key, values: values.split(',').map((value) => value.trim()), negated };
  });
}

export function requirementsOf(labels: Record<string, string>): Requirement[] {
  return Object.entries(labels).map(([key, value]) => ({ key, values: [value] }));
}

export function matchesLabels({ metadata }: KubeObject, requirements: Requirement[]): boolean {
  return requirements.every((requirement) => meets(metadata.labels?.[requirement.key], requirement));
}

export function matchesFields(object: KubeObject, requirements: Requirement[]): boolean {
  return requirements.every((requirement) => {
    let value: unknown = object;
    for (const field of requirement.key.split('.')) value = Object(value)[field];
    return meets(String(value ?? ''), requirement);
  });
}

function meets(value: string | undefined, { values, negated = false }: Requirement): boolean {
  return (value !== undefined && (values?.includes(value) ?? true)) !== negated;
}
