export interface Finding {
  code: string;
  severity: 'error' | 'warning' | 'info';
  object: { kind: string; namespace: string | null; name: string };
  message: string;
  evidence: string[];
  remedy: string;
}

export function csvObject(namespace: string, name: string): Finding['object'] {
  return { kind: 'ClusterServiceVersion', namespace, name };
}

export function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function bySeverity(a: Finding, b: Finding): number {
  const order = ['error', 'warning', 'info'];
  return order.indexOf(a.severity) - order.indexOf(b.severity);
}
