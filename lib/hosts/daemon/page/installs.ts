import { append, groupsOf } from '../../../base/lists.ts';
import { operatorKey, type VersionRecord } from '../../../domain/evidence/record.ts';
import { timelinesOf, type VersionPeriod } from '../../../domain/evidence/timeline.ts';
import type { OperatorChange, PendingRelease } from '../../../domain/release/release.ts';
import type { SurveyedOperator } from '../../../domain/release/survey.ts';
import type { ServedRecord } from '../../../domain/state/served.ts';
import type { ClusterView } from '../board.ts';
import type { Waiting } from './decisions.ts';
import { type Filter, wordsOf } from './filter.ts';
import { byName } from './rows.ts';
import { areOperatorsStale } from './standing.ts';

/** One Subscription or ClusterExtension on one cluster. */
export interface Install {
  cluster: ClusterView;
  operator: SurveyedOperator;
  stale: boolean;
  /**
   * The release that waits. `version` is null if the release harms the operator without upgrading it. `release` is null
   * if the poller doesn't check the operator's InstallPlan.
   */
  pending: { version: string | null; change: OperatorChange | null; release: PendingRelease | null } | null;
}

/** The states that the filter offers. The keys appear in the URL. */
export const INSTALL_STATES = {
  failed: { label: 'Failed', applies: ({ operator }) => operator.health === 'failed' },
  'awaits-approval': {
    label: 'Waits for a person',
    applies: ({ pending }) => Boolean(pending && (pending.release?.needsPerson ?? true)),
  },
  pending: { label: 'Upgrade pending', applies: ({ pending }) => pending !== null },
  soaking: {
    label: 'Soaking',
    applies: ({ operator, pending }) => operator.soak !== null || pending?.change?.evidence?.status === 'soaking',
  },
  settling: { label: 'Settling', applies: ({ operator }) => operator.health === 'settling' },
  stale: { label: 'Stale', applies: ({ stale }) => stale },
} satisfies Record<string, { label: string; applies(install: Install): boolean }>;

export function installsOf(clusters: ClusterView[], waiting: Waiting[], now: number): Install[] {
  const changes = new Map<string, NonNullable<Install['pending']>[]>();
  for (const { cluster, release } of waiting)
    for (const change of release.changes)
      if (change.to || change.harm === 'new')
        append(changes, `${cluster.name}\n${change.package}`, { version: change.to, change, release });
  return clusters.flatMap((cluster) =>
    cluster.operators.flatMap(({ kind, survey }) => {
      const stale = areOperatorsStale(cluster, kind, now);
      return (survey?.operators ?? []).map((operator): Install => {
        const { planned, installNamespace } = operator;
        const own = (changes.get(`${cluster.name}\n${operator.package}`) ?? []).filter(
          ({ change, version }) =>
            [installNamespace, ''].includes(change?.namespace ?? '') &&
            (version === null || version !== operator.version),
        );
        // Prefer an InstallPlan to a catalog's digest, because the plan would be installed sooner. Plans come last in
        // the list.
        const pending = own.at(-1) ?? (planned ? { version: planned, change: null, release: null } : null);
        return { cluster, operator, stale, pending };
      });
    }),
  );
}

/**
 * Returns the installs that match the filter, grouped by package. A package whose exact name is in the query comes
 * first.
 */
export function packagesMatching(installs: Install[], { q, cluster, state }: Filter): [Install, ...Install[]][] {
  const words = wordsOf(q);
  const wanted = state ? Object.entries(INSTALL_STATES).find(([key]) => key === state)?.[1] : undefined;
  const origins = words.length > 0 ? approvalsByInstall(installs) : undefined;
  const matching = installs.filter((install) => {
    if ((cluster && install.cluster.name !== cluster) || (state && !wanted?.applies(install))) return false;
    const text = origins ? searchedText(install, origins.get(install)) : '';
    return words.every((word) => text.includes(word));
  });
  const rank = (group: [Install, ...Install[]]): number =>
    words.includes(group[0].operator.package.toLowerCase()) ? 0 : group.some(INSTALL_STATES.failed.applies) ? 1 : 2;
  return groupsOf(matching, ({ operator }) => operator.package).sort(
    (a, b) => rank(a) - rank(b) || byName(a[0].operator.package, b[0].operator.package),
  );
}

function searchedText({ cluster, operator, pending }: Install, period: VersionPeriod | undefined): string {
  const { installNamespace, name, version, channel, catalogs, message } = operator;
  const approval = [period?.by, period?.reason];
  const texts = [
    cluster.name,
    operator.package,
    `${installNamespace}/${name}`,
    version,
    pending?.version,
    channel,
    message,
  ];
  return [...texts, ...catalogs, ...approval].join('\n').toLowerCase();
}

/** How each installed version came to be there. */
export function approvalsByInstall(installs: Install[]): Map<Install, VersionPeriod | undefined> {
  return new Map(
    groupsOf(installs, ({ cluster }) => cluster.name).flatMap((group) => {
      const periods = periodsOn(group[0].cluster, ({ until }) => !until);
      const byVersion = new Map(periods.map((period) => [`${operatorKey(period)} ${period.version}`, period]));
      return group.map((one): [Install, VersionPeriod | undefined] => [
        one,
        byVersion.get(`${operatorKey(one.operator)} ${one.operator.version}`),
      ]);
    }),
  );
}

/**
 * Returns the periods in which each version ran on a cluster. The daemon doesn't read the catalogs' earlier history. So
 * the approver of an Automatic upgrade is known only if the digest that brought the upgrade still serves.
 */
export function periodsOn(cluster: ClusterView, wanted: (record: VersionRecord) => boolean): VersionPeriod[] {
  const records = cluster.operators.flatMap(({ survey }) => survey?.records?.filter(wanted) ?? []);
  const served = cluster.catalogs.flatMap(({ kind, namespace, name, detail }): ServedRecord | [] => {
    const { since, digest, cause, by, reason, evidence } = detail?.serving ?? {};
    if (!since || !digest || !cause) return [];
    const stretch = { digest, from: since, cause, by: by ?? null, reason: reason ?? null, evidence };
    return { format: 1, catalog: { kind, namespace, name }, stretches: [stretch] };
  });
  return timelinesOf(records, served).flat();
}
