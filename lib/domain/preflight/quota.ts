import type { Remedies } from './remedies.ts';

const UNITS: Record<string, number> = {
  ...{ m: 1e-3, '': 1, k: 1e3, M: 1e6, G: 1e9, T: 1e12 },
  ...{ Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, Ti: 2 ** 40 },
};

/**
 * Returns a command that raises the quota by just enough for the object that it refused. Returns null if the refusal
 * doesn't give the figures.
 */
export function raiseQuota(refusal: string, namespace: string, remedies: Remedies): string | null {
  const [, quota, requested, used] =
    /exceeded quota: ([a-z0-9][a-z0-9.-]*), requested: (\S+), used: (\S+), limited/.exec(refusal) ?? [];
  if (!quota || !requested || !used) return null;
  const inUse = amounts(used);
  const hard = [...amounts(requested)].map(([key, more]) => [key, sum(inUse.get(key) ?? '0', more)]);
  if (hard.some(([, amount]) => amount === null)) return null;
  const patch = JSON.stringify({ spec: { hard: Object.fromEntries(hard) } });
  return remedies.kubectl(namespace, 'patch', 'resourcequota', quota, '--type=merge', '-p', patch);
}

function amounts(text: string): Map<string, string> {
  return new Map(text.split(',').map((pair) => pair.split('=') as [string, string]));
}

/**
 * Adds Kubernetes quantities, and rounds the sum up in the smallest of their units. Returns null if a quantity can't be
 * parsed.
 */
function sum(...quantities: string[]): string | null {
  const parts = quantities.map((text) => {
    const [, number, unit = ''] = /^(\d+)([a-zA-Z]*)$/.exec(text) ?? [];
    return { number: Number(number), unit, size: UNITS[unit] ?? Number.NaN };
  });
  const [least] = parts.filter(({ number }) => number !== 0).sort((a, b) => a.size - b.size);
  const total = parts.reduce((all, { number, size }) => all + number * (size / (least?.size ?? 1)), 0);
  return Number.isNaN(total) ? null : `${Math.ceil(total)}${least?.unit ?? ''}`;
}
