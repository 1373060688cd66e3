// These sentences contain no text from a catalog or a cluster, so they need no escaping.

import { groupsOf } from '../../../../base/lists.ts';
import { counted } from '../../../../base/text.ts';
import { isNewlyDeprecated } from '../../../../domain/catalog/deprecated.ts';
import { differs } from '../../../../domain/catalog/diff.ts';
import type { ImpactCheck } from '../../../../domain/catalog/impact.ts';
import type { Answered, FleetItem, FleetReport } from '../../../../tools/diff/fleet.ts';
import { consumerOf, type DiffReport, VERDICTS } from '../../../../tools/diff/report.ts';
import { standingOf } from './sections.ts';

/** Clusters for which the diff gives the same result. */
export interface Group {
  clusters: string[];
  item: FleetItem;
  /** The image names that these clusters use for the old and the new content. */
  from: (string | null)[];
  to: string[];
}

export function groupsIn({ groups, items }: FleetReport): Group[] {
  const byCluster = new Map(items.map((item) => [item.cluster, item]));
  return groups.flatMap(({ clusters }) => {
    const members = clusters.flatMap((cluster) => byCluster.get(cluster) ?? []);
    const answered = members.filter((item): item is Answered => item.error === null);
    const [from, to] = [new Set(answered.map((item) => item.from)), new Set(answered.map((item) => item.to))];
    return members.slice(0, 1).map((item) => ({ clusters, item, from: [...from], to: [...to] }));
  });
}

export function verdictOf(report: DiffReport): string {
  const { verdict, complete, subscriptions = [] } = report;
  const harmed = subscriptions.filter(({ newHarm }) => newHarm).length;
  const already = subscriptions.filter((item) => standingOf(item) === 'Already harmed').length;
  const limited = subscriptions.filter(({ openShiftLimits }) => openShiftLimits.length > 0).length;
  const deprecated = subscriptions.filter(isNewlyDeprecated).length;
  const who = consumerOf(report);
  const harm = `${counted(harmed, `${who} is`, `${who}s are`)} newly harmed`;
  const sentence = {
    invalid: `Invalid: ${refusal(report)}${harmed > 0 ? `, and ${harm}` : ''}.`,
    harmful: `Harmful: ${harm}.`,
    unknown: 'Unknown: not everything could be checked.',
    valid: 'Valid: a server would accept the new content. Its impact on Subscriptions was not looked at.',
    safe: `Safe: no ${who} is newly harmed.`,
  }[verdict];
  return [
    sentence,
    ...(already > 0 ? [`${counted(already, `${who} was`, `${who}s were`)} already harmed.`] : []),
    ...(limited > 0 ? [`${counted(limited, who, `${who}s`)} would newly limit the upgrades of OpenShift.`] : []),
    ...(deprecated > 0
      ? [`${counted(deprecated, `${who} uses`, `${who}s use`)} something that is now deprecated.`]
      : []),
    ...(!complete && verdict !== 'unknown' ? ['Not everything could be checked.'] : []),
    ...scopeOfVerdict(report),
  ].join(' ');
}

const CHECK_NAMES: Record<ImpactCheck, string> = {
  resolution: 'upgrade paths and dependencies',
  'max-openshift': 'olm.maxOpenShiftVersion',
  images: 'that the images exist',
  rights: 'new rights',
  'install-modes': 'install modes',
  'kube-version': 'minKubeVersion',
  'crd-upgrades': 'CRD upgrades',
  behaviour: 'whether the new versions work',
};

function scopeOfVerdict({ checked = [], notChecked = [] }: DiffReport): string[] {
  const sentence = (opening: string, checks: ImpactCheck[]): string[] =>
    checks.length > 0 ? [`${opening}: ${checks.map((check) => CHECK_NAMES[check]).join(', ')}.`] : [];
  return [...sentence('Checked', checked), ...sentence('Not checked', notChecked)];
}

function refusal({ kind, problems }: DiffReport): string {
  if (problems[0]?.code === 'no-packages') return 'the new content has no package';
  if (kind === 'ClusterCatalog') return 'the new content has problems that the old did not';
  const releases = problems.map(({ since }) => since ?? '');
  if (releases.includes('')) return 'a catalog server may refuse the new content';
  const [first] = releases.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  return `opm ${first} and later refuse the new content, though older servers accept it`;
}

export function fleetVerdictOf({ items }: FleetReport): string {
  const parts = VERDICTS.flatMap((verdict) => {
    const { length } = items.filter((item) => item.verdict === verdict);
    return length > 0 ? `${verdict} on ${length}` : [];
  });
  return `Of ${items.length} clusters: ${parts.join(', ')}.`;
}

export function contentSummary(report: DiffReport): string[] {
  if (!report.compared) return ['The content was not compared.'];
  if (!differs(report))
    return [report.rendered ? 'The content is the same.' : 'The packages, channels and bundle images are the same.'];
  const counts = (['packages', 'channels', 'bundles', 'deprecations', 'customObjects'] as const).flatMap((kind) => {
    const parts = (['added', 'removed', 'changed'] as const)
      .filter((change) => report[kind][change].length > 0)
      .map((change) => `${report[kind][change].length} ${change}`);
    return parts.length > 0 ? `${kind === 'customObjects' ? 'custom objects' : kind}: ${parts.join(', ')}` : [];
  });
  const migrations = groupsOf(
    report.bundles.changed.filter(({ migrated }) => migrated),
    ({ changes }) => changes.join(),
  );
  const backwards = report.heads.filter((head) => head.backwards).length;
  return [
    `The content differs (${counts.join('; ')}).`,
    ...migrations.map((all) => `In ${counted(all.length, 'bundle', 'bundles')}, the only change is ${all[0].changes}.`),
    ...(backwards > 0
      ? [
          `${counted(backwards, 'head moves', 'heads move')} backwards${report.kind === 'ClusterCatalog' ? '' : '. OLM never downgrades an installed operator'}.`,
        ]
      : []),
  ];
}

export function subscriberSummary({ kind, subscriptions }: DiffReport): string[] {
  const who = kind === 'ClusterCatalog' ? 'ClusterExtension of' : 'Subscription to';
  return subscriptions?.length === 0 ? [`No ${who} this catalog was found.`] : [];
}
