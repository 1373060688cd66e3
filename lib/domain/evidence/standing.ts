import { firstFew } from '../../base/lists.ts';
import { capitalised } from '../../base/text.ts';
import { formatDuration } from '../../base/time.ts';
import type { Shortfall } from './judge-version.ts';
import type { UpgradeEvidence } from './upgrade.ts';

/** What the upstream clusters show of one version, for a person who decides on it. */
export interface EvidenceStanding {
  status: 'proven' | Shortfall['status'];
  text: string;
  /** The end of the soak, if its clock is running. */
  until: number | undefined;
}

const GRAVEST_FIRST = ['failed', 'untested', 'soaking'] as const;

export function evidenceStanding({
  shortfalls,
  evidence,
}: {
  shortfalls: Shortfall[];
  evidence: UpgradeEvidence;
}): EvidenceStanding {
  const status = GRAVEST_FIRST.find((one) => shortfalls.some((shortfall) => shortfall.status === one)) ?? 'proven';
  if (status === 'proven') return { status, text: `${capitalised(ranClause(evidence))}.`, until: undefined };
  // The version is named once for all the clusters on which it soaks.
  const [first, ...further] = shortfalls.filter(({ soakLeft }) => soakLeft);
  const elsewhere = further.length > 0 ? `, and ${firstFew(further.flatMap(({ soakLeft }) => soakLeft ?? []))}` : '';
  const text = firstFew(
    shortfalls.filter((one) => !further.includes(one)).map((one) => one.waitingFor + (one === first ? elsewhere : '')),
    3,
  );
  return {
    status,
    text: `Waiting for ${text}.`,
    until: Math.max(...shortfalls.map(({ until }) => until ?? Number.NaN)) || undefined,
  };
}

/** Says how long the version ran upstream, for example "ran healthy for 1h on staging". */
export function ranClause({ ran }: UpgradeEvidence): string {
  const times = ran.map(({ cluster, healthyMs }) => `${formatDuration(healthyMs)} on ${cluster}`);
  return times.length > 0 ? `ran healthy for ${firstFew(times)}` : 'ran on no upstream cluster';
}
