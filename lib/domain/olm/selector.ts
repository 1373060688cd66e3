export interface LabelSelector {
  matchLabels: Record<string, string>;
  matchExpressions: { key: string; operator: string; values: string[] }[];
}

/**
 * Whether a label selector matches, by Kubernetes' rules. An empty selector matches everything, and a selector with an
 * unknown operator matches nothing.
 */
export function selects({ matchLabels, matchExpressions }: LabelSelector, labels: Record<string, string>): boolean {
  const has = (key: string, values?: string[]): boolean =>
    Object.hasOwn(labels, key) && (values?.includes(labels[key] ?? '') ?? true);
  return (
    Object.entries(matchLabels).every(([key, value]) => has(key, [value])) &&
    matchExpressions.every(({ key, operator, values }) => {
      if (operator === 'In' || operator === 'NotIn') return has(key, values) === (operator === 'In');
      return operator === (has(key) ? 'Exists' : 'DoesNotExist');
    })
  );
}
