import { createHash } from 'node:crypto';

/** A hash of a spec or a status, and one of each of its fields, so that a difference can be named. */
export interface Hashes {
  whole: string;
  fields: Map<string, string>;
}

const SCALES: Record<string, number> = {
  ...{ n: 1e-9, u: 1e-6, m: 1e-3, k: 1e3, M: 1e6, G: 1e9, T: 1e12, P: 1e15, E: 1e18 },
  ...{ Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, Ti: 2 ** 40, Pi: 2 ** 50, Ei: 2 ** 60 },
};

export function hashesOf(part: Record<string, unknown>): Hashes {
  const fields = new Map<string, string>();
  for (const key of Object.keys(part).sort()) {
    const text = canonical(part[key]);
    if (text) fields.set(key, hash(text));
  }
  return { whole: hash(JSON.stringify([...fields])), fields };
}

export function hash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

export function differingKeys(a: Map<string, string>, b: Map<string, string>): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((key) => a.get(key) !== b.get(key)).sort();
}

/**
 * Serialises a value so that differences which OLM introduces are ignored. OLM copies a CSV through Go's types, which
 * add and drop empty values and respell quantities. So an empty value gives an empty string, and `cpu: 0.5` equals
 * `cpu: 500m`.
 */
function canonical(value: unknown, quantities = false): string {
  if (!value) return '';
  if (typeof value !== 'object') return (quantities && quantity(`${value}`)) || JSON.stringify(value);
  if (Array.isArray(value)) return value.length > 0 ? `[${value.map((item) => canonical(item))}]` : '';
  let text = '';
  for (const [key, field] of Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const inner = canonical(field, quantities || key === 'limits' || key === 'requests');
    if (inner) text += `${JSON.stringify(key)}:${inner},`;
  }
  return text && `{${text}}`;
}

function quantity(text: string): string | undefined {
  const [, amount, suffix = ''] = /^([\d.]+(?:[eE][+-]?\d+)?)([numk]|[KMGTPE]i?)?$/.exec(text) ?? [];
  return amount && (Number(amount) * (SCALES[suffix] ?? 1)).toPrecision(12);
}
