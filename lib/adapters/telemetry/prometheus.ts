import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Clock } from '../../base/clock.ts';
import { CHECKS, countsOf, type Preflight, RESULTS } from '../../domain/preflight/items.ts';
import {
  checkFailed,
  driftAgeSeconds,
  hasFailedOperator,
  isWatched,
  longestStuckSeconds,
  mayBeLocked,
  owesRoll,
} from '../../domain/record/alarms.ts';
import type { CatalogRecord, ClusterRecord, Report, Subject } from '../../domain/record/records.ts';

export interface FinishedPass {
  cluster: ClusterRecord;
  /** The records of the catalogs that were due in this pass. */
  records: CatalogRecord[];
  /** Every catalog in scope. */
  catalogs: Subject[];
}

export interface Metrics {
  /** Receives log records, and counts the rolls that end and the InstallPlans that are approved. */
  report: Report;
  passFinished(result: FinishedPass): void;
  preflightFinished(cluster: string, preflight: Preflight): void;
  /** Counts a webhook request. `sender` becomes a label, so the caller must limit it to a few distinct values. */
  hookAnswered(sender: string, status: number): void;
  contentType: string;
  text(): Promise<string>;
}

interface LastCheck {
  record: CatalogRecord;
  owesRoll: boolean;
  /** Null if the catalog is not locked, or if no check could tell yet. */
  digestMissing: boolean | null;
  /** Whether an operator from this catalog has failed. Null if no check could tell yet. */
  operatorFailed: boolean | null;
}

// The label is not called `namespace`, because Prometheus gives that label to the scraped pod and would rename ours.
const CATALOG_LABELS = ['cluster', 'kind', 'catalog_namespace', 'catalog'];

export function createMetrics(clock: Clock): Metrics {
  const registry = new Registry();
  const define = (name: string, help: string, labelNames: string[]) => ({
    name: `catalog_poller_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const reachable = new Gauge(
    define('cluster_reachable', 'Whether the last pass could list the catalogs.', ['cluster']),
  );
  const lastPass = new Gauge(
    define('cluster_last_success_timestamp_seconds', 'When the catalogs were last listed, or 0 if never.', ['cluster']),
  );
  const duration = new Histogram({
    ...define('pass_duration_seconds', 'How long passes took, waits for rolls included.', ['cluster']),
    buckets: [0.1, 0.5, 2, 10, 30, 120],
  });
  const rolls = new Counter(define('rolls_total', 'Rolls that ended.', ['cluster', 'result']));
  const approvals = new Counter(define('plans_approved_total', 'InstallPlans that this poller approved.', ['cluster']));
  const pendingPlans = new Gauge(
    define('plans_pending', 'Namespaces in which an InstallPlan awaits approval.', ['cluster']),
  );
  const stuckPlans = new Gauge(define('plans_stuck', 'Pending InstallPlans that are stuck.', ['cluster']));
  const stuckAge = new Gauge(
    define('plans_stuck_age_seconds', 'How long the oldest stuck InstallPlan has been stuck, or 0.', ['cluster']),
  );
  const hooks = new Counter(define('webhook_requests_total', 'Webhook requests answered.', ['sender', 'status']));
  const preflightItems = new Gauge(
    define('preflight_items', 'The items of the last preflight.', ['cluster', 'check', 'result']),
  );
  const lastPreflight = new Gauge(define('preflight_timestamp_seconds', 'When the last preflight ended.', ['cluster']));

  const clusters = new Map<string, Map<string, LastCheck>>();
  // These gauges are computed at each scrape, so that ages grow between checks and a deleted catalog leaves no series.
  const perCatalog = (
    name: string,
    help: string,
    value: (check: LastCheck) => number | null,
    fields: (keyof CatalogRecord)[] = [],
  ): Gauge =>
    new Gauge({
      ...define(`catalog_${name}`, help, [...CATALOG_LABELS, ...fields]),
      collect() {
        this.reset();
        for (const check of [...clusters.values()].flatMap((checks) => [...checks.values()])) {
          const { record } = check;
          const { cluster, kind, namespace, name: catalog } = record;
          const more = Object.fromEntries(fields.map((field) => [field, String(record[field])]));
          const known = value(check);
          if (known !== null) this.set({ cluster, kind, catalog_namespace: namespace, catalog, ...more }, known);
        }
      },
    });
  perCatalog('info', 'The result of the last check.', () => 1, ['mode', 'verdict', 'reason', 'action']);
  perCatalog('serving', 'Whether the catalog was serving at its last check.', ({ record }) => Number(record.serving));
  perCatalog('error', 'Whether the last check gave an error, or could not read an upstream cluster.', ({ record }) =>
    Number(checkFailed(record)),
  );
  perCatalog('drift_age_seconds', 'How long the catalog has been behind, or 0.', ({ record }) =>
    driftAgeSeconds(record, clock.now()),
  );
  perCatalog('roll_owed', 'Whether the catalog is behind, and neither held nor observed.', (check) =>
    Number(check.owesRoll),
  );
  perCatalog(
    'digest_missing',
    'Whether the registry has lost the digest that the catalog is locked on.',
    ({ digestMissing }) => (digestMissing === null ? null : Number(digestMissing)),
  );
  perCatalog('health', 'The health of the catalog at its last check.', ({ record }) => (record.health ? 1 : null), [
    'health',
  ]);
  perCatalog('operator_failed', 'Whether an operator that uses the catalog has failed.', ({ operatorFailed }) =>
    operatorFailed === null ? null : Number(operatorFailed),
  );

  const checksOf = (cluster: string): Map<string, LastCheck> => {
    const known = clusters.get(cluster);
    if (known) return known;
    const checks = new Map<string, LastCheck>();
    clusters.set(cluster, checks);
    lastPass.set({ cluster }, 0);
    for (const result of ['finished', 'failed']) rolls.inc({ cluster, result }, 0);
    approvals.inc({ cluster }, 0);
    return checks;
  };

  return {
    report(record) {
      if (record.event === 'roll.finished') rolls.inc({ cluster: record.cluster, result: 'finished' });
      if (record.event === 'roll.failed') rolls.inc({ cluster: record.cluster, result: 'failed' });
      if (record.event === 'plan.checked' && record.action === 'approved') approvals.inc({ cluster: record.cluster });
    },
    passFinished({ cluster: pass, records, catalogs }) {
      const { cluster, ok, unlisted, durationMs } = pass;
      const checks = checksOf(cluster);
      reachable.set({ cluster }, Number(ok));
      duration.observe({ cluster }, durationMs / 1000);
      if (!ok) return;
      lastPass.set({ cluster }, clock.now() / 1000);
      // If a pass doesn't know a value, keep the last one, because a zero would clear the alert.
      const setIfKnown = (gauge: Gauge, value: number | null): void => {
        if (value !== null) gauge.set({ cluster }, value);
      };
      setIfKnown(pendingPlans, pass.pendingPlans);
      setIfKnown(stuckPlans, pass.stuckPlans);
      setIfKnown(stuckAge, longestStuckSeconds(pass));
      for (const record of records) {
        const key = catalogKey(record);
        if (isWatched(record)) checks.set(key, lastCheck(record, checks.get(key)));
        else checks.delete(key);
      }
      const inScope = new Set(catalogs.map(catalogKey));
      for (const [key, { record }] of checks)
        if (!inScope.has(key) && !unlisted.includes(record.kind)) checks.delete(key);
    },
    preflightFinished(cluster, { at, items }) {
      lastPreflight.set({ cluster }, at / 1000);
      for (const check of CHECKS) {
        const counts = countsOf(items.filter((item) => item.check === check));
        for (const result of RESULTS) preflightItems.set({ cluster, check, result }, counts[result]);
      }
    },
    hookAnswered(sender, status) {
      hooks.inc({ sender, status });
    },
    contentType: registry.contentType,
    text: () => registry.metrics(),
  };
}

/** Summarises a check. Any value that this check couldn't determine is kept from the previous check. */
function lastCheck(record: CatalogRecord, before: LastCheck | undefined): LastCheck {
  return {
    record,
    owesRoll: owesRoll(record) ?? before?.owesRoll ?? false,
    digestMissing: mayBeLocked(record) ? (record.digestMissing ?? before?.digestMissing ?? null) : null,
    operatorFailed: hasFailedOperator(record) ?? before?.operatorFailed ?? null,
  };
}

/** Returns a key that is unique among the catalogs of one cluster. */
export function catalogKey({ kind, namespace, name }: Subject): string {
  return `${kind}/${namespace}/${name}`;
}
