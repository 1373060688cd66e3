import { isNewlyDeprecated } from '../../../../domain/catalog/deprecated.ts';
import type { Changes } from '../../../../domain/catalog/diff.ts';
import { type Impact, isInDoubt, subscriberNameOf } from '../../../../domain/catalog/impact.ts';
import type { DiffReport } from '../../../../tools/diff/report.ts';

/**
 * One row of the output. `tag` is our own text, but the other fields may come from the catalog and can't be trusted.
 */
export interface DiffRow {
  tag: string;
  subject: string;
  detail: string;
}

export interface Section {
  title: string;
  headings: [tag: string, subject: string, detail: string];
  rows: DiffRow[];
}

const CHANGES_SHOWN = 4;

export function problemSection({ problems }: DiffReport): Section {
  return {
    title: 'Problems in the new content',
    headings: ['PROBLEM', 'PACKAGE', 'DETAIL'],
    rows: problems.map((item) => ({ tag: item.code, subject: item.package, detail: item.message })),
  };
}

/** The groups that operators are listed in. The groups that need a decision come first. */
export const STANDINGS = ['New harm', 'Unknown outcomes', 'Already harmed', 'Unharmed'] as const;
type Standing = (typeof STANDINGS)[number];

export function standingOf(impact: Impact): Standing {
  const { newHarm, harmful } = impact;
  if (newHarm) return 'New harm';
  if (isInDoubt(impact)) return 'Unknown outcomes';
  return harmful ? 'Already harmed' : 'Unharmed';
}

/** Lists the operators of one group. Those with a new deprecation come first, so that a shortened list keeps them. */
export function impactRows({ subscriptions = [] }: DiffReport, standing: Standing): DiffRow[] {
  return subscriptions
    .filter((item) => standingOf(item) === standing)
    .sort((a, b) => Number(isNewlyDeprecated(b)) - Number(isNewlyDeprecated(a)))
    .map((item) => ({ tag: item.outcome, subject: subscriberNameOf(item), detail: item.message }));
}

/** Lists the new rights. Admin rights come first, so that a shortened list keeps them. */
export function rightsSection({ subscriptions = [] }: DiffReport): Section {
  const rows = subscriptions.flatMap((item) =>
    item.newRights.map(({ bundle, description, admin }) => ({
      tag: admin ? 'admin' : 'other',
      subject: subscriberNameOf(item),
      detail: `${bundle} may ${description}`,
    })),
  );
  return {
    title: 'New rights',
    headings: ['NEW RIGHT', 'OPERATOR', 'DETAIL'],
    rows: rows.sort((a, b) => a.tag.localeCompare(b.tag)),
  };
}

export function limitRows({ subscriptions = [] }: DiffReport): DiffRow[] {
  return subscriptions.flatMap((item) =>
    item.openShiftLimits.map(({ bundle, max }) => ({
      tag: max ? `up to ${max}` : 'no upgrade',
      subject: subscriberNameOf(item),
      detail: bundle,
    })),
  );
}

export function backwardsSection({ heads }: DiffReport): Section {
  return {
    title: 'Heads that move backwards',
    headings: ['HEAD', 'CHANNEL', 'DETAIL'],
    rows: heads
      .filter(({ backwards }) => backwards)
      .map((head) => ({
        tag: 'backwards',
        subject: `${head.package}/${head.channel}`,
        detail: `${head.from} → ${head.to}`,
      })),
  };
}

export function changeSections({ packages, channels, deprecations, bundles, customObjects }: DiffReport): Section[] {
  const changed = bundles.changed.filter(({ migrated }) => !migrated);
  return [
    changeSection('Package', packages, (item) => `default channel ${item.defaultChannel || '(none)'}`),
    changeSection('Channel', channels, (item) => `head ${item.head ?? '(none)'}`),
    changeSection('Deprecation', deprecations, (item) => `${item.schema}: ${item.message}`),
    changeSection('Bundle', { ...bundles, changed }, (item) => item.version),
    changeSection('Custom object', customObjects, (item) => item.schema),
  ];
}

function changeSection<T extends { package?: string; name: string }>(
  kind: string,
  changes: Changes<T>,
  detail: (item: T) => string,
): Section {
  const row = (tag: string, item: T, text: string): DiffRow => ({
    tag,
    subject: [item.package, item.name].filter(Boolean).join('/') || '(no name)',
    detail: text,
  });
  const brief = (all: string[]): string =>
    all.slice(0, CHANGES_SHOWN).join('; ') +
    (all.length > CHANGES_SHOWN ? `; and ${all.length - CHANGES_SHOWN} more` : '');
  const rows = [
    ...changes.removed.map((item) => row('removed', item, detail(item))),
    ...changes.changed.map((item) => row('changed', item, brief(item.changes))),
    ...changes.added.map((item) => row('added', item, detail(item))),
  ];
  return { title: `${kind}s`, headings: ['CHANGE', kind.toUpperCase(), 'DETAIL'], rows };
}
