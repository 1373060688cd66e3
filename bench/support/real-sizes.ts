import { original, store } from '../../test/tools/copies/objects.ts';
import { namespaceOf, sender } from './catalogs.ts';

const [NAMESPACES, AT] = [50, '2020-01-01T00:00:00Z'];
const PHASES = ['Pending', 'Pending', 'InstallReady', 'Installing', 'Installing', 'Succeeded'];
/** Quantiles in kB. The median, the 90th and the 99th are those of community-operators-prod; the ends are assumed. */
const SIZES = [
  [0, 6],
  [0.5, 22],
  [0.9, 81],
  [0.99, 254],
  [1, 1000],
];

function kilobytesAt(quantile) {
  const above = SIZES.findIndex(([at]) => at > quantile);
  const [[from, low], [to, high]] = [SIZES[above - 1], SIZES[above]];
  return low * (high / low) ** ((quantile - from) / (to - from));
}

/** Long-settled operators with the real spread of CSV sizes, which share the first catalogs of `storeCatalogs`. */
export async function storeRealSizedOperators(request, count, catalogs) {
  const send = sender(request);
  const sourceNamespace = namespaceOf(0);
  const catalogHealth = Array.from({ length: catalogs }, (_, n) => ({
    catalogSourceRef: {
      kind: 'CatalogSource',
      namespace: sourceNamespace,
      name: `catalog-${n}`,
      uid: crypto.randomUUID(),
    },
    healthy: true,
    lastUpdated: AT,
  }));
  for (let n = 0; n < NAMESPACES; n++) await send('POST', '/api/v1/namespaces', { metadata: { name: `ops-${n}` } });
  for (let n = 0; n < count; n++) {
    const [namespace, name] = [`ops-${n % NAMESPACES}`, `operator-${n}`];
    const installedCSV = `${name}.v1.0.0`;
    const csv = original(namespace, installedCSV, { apis: Math.round(kilobytesAt((n + 0.5) / count) / 5.5) });
    const { reason, message } = csv.status;
    const times = { lastTransitionTime: AT, lastUpdateTime: AT };
    const conditions = PHASES.map((phase) => ({ phase, reason, message, ...times }));
    await store(request, { ...csv, status: { ...csv.status, ...times, conditions } });
    const subscriptions = `/apis/operators.coreos.com/v1alpha1/namespaces/${namespace}/subscriptions`;
    await send('POST', subscriptions, {
      apiVersion: 'operators.coreos.com/v1alpha1',
      kind: 'Subscription',
      metadata: { name },
      spec: { name, channel: 'stable', source: `catalog-${n % catalogs}`, sourceNamespace },
    });
    const status = { state: 'AtLatestKnown', currentCSV: installedCSV, installedCSV, lastUpdated: AT, catalogHealth };
    await send('PATCH', `${subscriptions}/${name}/status`, { status }, 'application/merge-patch+json');
  }
}
