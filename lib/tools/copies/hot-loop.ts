import { formatDuration, HOUR, MINUTE } from '../../base/time.ts';
import type { Finding } from '../../domain/diagnosis/finding.ts';

/** One API server's totals for ClusterServiceVersions, since the API server started. */
interface WriteCounts {
  startedAt: number;
  /** The PUTs that the API server accepted, on a CSV or on its status. */
  puts: number;
  /**
   * The updates that the API server sent on to etcd, which it does only if something changed. Null if it doesn't count
   * them.
   */
  stored: number | null;
}

export interface Sample extends WriteCounts {
  at: number;
}

interface Population {
  copies: number;
  originals: number;
  /** When any copy or original last really changed. */
  lastWrittenAt: number;
}

/** OLM syncs each original about every 5 minutes, give or take a minute. A loop therefore shows within this time. */
const WHOLE_RESYNC = 6 * MINUTE;
/**
 * The rate of PUTs for each copy that counts as a loop. A looping OLM sends two in each sync, or 24 an hour. A healthy
 * OLM sends a few when something changes.
 */
const PER_COPY_AN_HOUR = 8;
const FEWEST_PUTS = 20;

/** OLM v0.26 to v0.32 rewrites every copy unchanged at every sync. Only the API server's counters show it. */
export function hotLoop(first: Sample, last: Sample, population: Population): Finding | null {
  const { copies, originals, lastWrittenAt } = population;
  if (copies === 0) return null;
  const isLoop = (idle: number, ms: number): boolean =>
    idle >= FEWEST_PUTS + 2 * originals && idle >= ((copies + originals) * PER_COPY_AN_HOUR * ms) / HOUR;

  // Behind a load balancer the samples may come from different servers.
  if (first.startedAt === last.startedAt) {
    const [puts, ms] = [last.puts - first.puts, last.at - first.at];
    const unchanged = lastWrittenAt < first.at - MINUTE;
    const stored = last.stored === null ? (unchanged ? 0 : null) : last.stored - (first.stored ?? 0);
    if (stored !== null && isLoop(puts - stored, ms) && puts > 2 * stored) {
      return finding('error', `in the last ${formatDuration(ms)}`, { puts, stored }, copies);
    }
    if (stored !== null && ms >= WHOLE_RESYNC) return null;
  }

  // Count at least an hour of uptime, or the writes of a few installs just after a start would look like a high rate.
  const uptime = last.at - last.startedAt;
  const stored = last.stored ?? 0;
  const looped = isLoop(last.puts - stored, Math.max(uptime, HOUR)) && last.puts > 2 * stored;
  return looped
    ? finding('warning', `in the ${formatDuration(uptime)} since the API server started`, last, copies)
    : null;
}

function finding(
  severity: Finding['severity'],
  when: string,
  { puts, stored }: Pick<WriteCounts, 'puts' | 'stored'>,
  copies: number,
): Finding {
  const seen = severity === 'error';
  return {
    code: 'copy-hot-loop',
    severity,
    object: { kind: 'OLMConfig', namespace: null, name: 'cluster' },
    message: `CSVs ${seen ? 'are being' : 'have been'} rewritten with no change, which loads the API server. OLM v0.26 to v0.32 does this to every copy at every sync, and never stops by itself.`,
    evidence: [
      `the API server accepted ${puts} PUTs of CSVs ${when}, with ${copies} copies on the cluster`,
      stored === null
        ? "the API server doesn't count how many of them changed anything"
        : `at most ${stored} changed anything`,
    ],
    remedy:
      `${seen ? '' : `To see whether the rewrites still go on, run this command with --sample ${formatDuration(WHOLE_RESYNC)}. `}Upgrade OLM to v0.33 or later. ` +
      'Until then, spec.features.disableCopiedCSVs on the OLMConfig removes the copies of all-namespaces operators. ' +
      'If OLM is newer, the audit log names the client that writes.',
  };
}

const PLURAL = 'clusterserviceversions';
const GROUP = 'operators.coreos.com';

/** Extracts the counts of CSV writes from Prometheus text. Returns null if the text is not an API server's metrics. */
export function writeCountsIn(metrics: string): WriteCounts | null {
  const startedAt = Number(/^process_start_time_seconds (\S+)/m.exec(metrics)?.[1]) * 1000;
  if (!Number.isFinite(startedAt)) return null;
  const puts = seriesOf(metrics, 'apiserver_request_total').filter(
    ({ labels }) => labels.verb === 'PUT' && labels.code?.startsWith('2') && !labels.dry_run,
  );
  // Prefer `etcd_requests_total`, which older servers lack. If either metric has any series for CSVs, then the server
  // counts CSVs separately.
  const etcd = ['etcd_requests_total', 'etcd_request_duration_seconds_count']
    .map((name) => seriesOf(metrics, name))
    .find((series) => series.length > 0);
  const stored = etcd ? sum(etcd.filter(({ labels }) => labels.operation === 'update')) : null;
  return { startedAt, puts: sum(puts), stored };
}

interface Series {
  labels: Record<string, string | undefined>;
  value: number;
}

function seriesOf(metrics: string, name: string): Series[] {
  return [...metrics.matchAll(new RegExp(`^${name}\\{(.*)\\} (\\S+)`, 'gm'))].flatMap(([, text = '', value]) => {
    if (!text.includes(PLURAL)) return [];
    const labels = Object.fromEntries([...text.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, said]) => [key, said]));
    const ours = labels.type === `${PLURAL}.${GROUP}` || (labels.resource === PLURAL && labels.group === GROUP);
    return ours ? [{ labels, value: Number(value) || 0 }] : [];
  });
}

function sum(series: Series[]): number {
  return series.reduce((total, { value }) => total + value, 0);
}
