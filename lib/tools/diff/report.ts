import type { NoticedImpact } from '../../domain/catalog/deprecated.ts';
import { type CatalogDiff, differs } from '../../domain/catalog/diff.ts';
import { IMPACT_CHECKS, type Impact, type ImpactCheck, isInDoubt } from '../../domain/catalog/impact.ts';
import type { Catalog, Problem } from '../../domain/catalog/model.ts';
import { validate } from '../../domain/catalog/validate.ts';
import type { CatalogKind } from '../../domain/olm/catalog.ts';
import { byAge, v1ProblemsOf } from '../../domain/resolution/v1/problems.ts';
import { type CatalogComparison, NO_CHANGES } from './compare.ts';
import type { Assessed } from './impact.ts';

/** The verdicts, worst first. `valid` is the best verdict when no Subscriptions were looked at. */
export const VERDICTS = ['invalid', 'harmful', 'unknown', 'valid', 'safe'] as const;
export type DiffVerdict = (typeof VERDICTS)[number];

export interface DiffReport extends CatalogDiff {
  /** The kind of the catalog that the content is for, if a catalog was named. */
  kind?: CatalogKind;
  verdict: DiffVerdict;
  /** False if invalid content or new harm could have gone unseen, or if we can't tell whether harm is new. */
  complete: boolean;
  from: string | null;
  to: string;
  /** False if the old content could not be read. The lists are then empty, and mean nothing. */
  compared: boolean;
  /** False if a side is a template. */
  rendered: boolean;
  /** The problems of the new content. */
  problems: Problem[];
  /** The impact on each Subscription or, for a ClusterCatalog, on each ClusterExtension. */
  subscriptions?: NoticedImpact[];
  /**
   * The aspects that were checked for every upgrade, and those that were not. Both fields are absent if `subscriptions`
   * is.
   */
  checked?: ImpactCheck[];
  notChecked?: ImpactCheck[];
  notes: string[];
}

export type Status = 'clear' | 'waiting' | 'unchecked';

export interface DiffResult {
  report: DiffReport;
  /** `waiting` if the sides differ, or the new one has problems. */
  status: Status;
}

type Assess = (sides: { next: Catalog; old: Catalog | null }) => Promise<Assessed>;

/** Builds the report and its verdict. Leave out `assess` if there are no Subscriptions to look at. */
export async function diffReportOn(
  labels: Pick<DiffReport, 'kind' | 'from' | 'to'>,
  comparison: CatalogComparison,
  assess?: Assess,
): Promise<DiffResult> {
  const { diff, old, next, rendered } = comparison;
  const { fresh: problems, notes: lasting } = problemsFor(labels, comparison);
  const assessed = next ? await assess?.({ next, old }) : undefined;
  const subscriptions = assessed?.subscriptions;
  const notes = [...comparison.notes, ...lasting, ...(assessed?.notes ?? [])];
  if (assess && !next)
    notes.push(`The impact on ${consumerOf(labels)}s can't be known until the template is rendered.`);
  if (subscriptions?.length && problems.length > 0)
    notes.push('The outcomes assume that the invalid content is served, as far as it could be read.');
  // Without the old content, we can't tell whether harm is new.
  const undated = !old && subscriptions?.some(({ harmful }) => harmful);

  const unchecked = comparison.unchecked || (assess !== undefined && !subscriptions);
  const unsure = !next || assessed?.partial || undated || subscriptions?.some(isInDoubt);
  const checked = assessed?.checked ?? [];
  const notChecked = IMPACT_CHECKS.filter((check) => !checked.includes(check));
  const complete = !unchecked && !unsure;
  let verdict: DiffVerdict = subscriptions ? 'safe' : 'valid';
  if (problems.length > 0) verdict = 'invalid';
  else if (subscriptions?.some(({ newHarm }) => newHarm)) verdict = 'harmful';
  else if (!complete) verdict = 'unknown';
  return {
    report: {
      verdict,
      complete,
      ...labels,
      compared: diff !== null,
      rendered,
      ...(diff ?? NO_CHANGES),
      problems,
      ...(subscriptions && { subscriptions, checked, notChecked }),
      notes,
    },
    status: unchecked ? 'unchecked' : (diff && differs(diff)) || problems.length > 0 ? 'waiting' : 'clear',
  };
}

export function consumerOf({ kind }: Pick<DiffReport, 'kind'>): Impact['kind'] {
  return kind === 'ClusterCatalog' ? 'ClusterExtension' : 'Subscription';
}

function problemsFor(
  { kind }: Pick<DiffReport, 'kind'>,
  { problems, old, next }: CatalogComparison,
): ReturnType<typeof byAge> {
  if (kind !== 'ClusterCatalog' || !next) return { fresh: problems, notes: [] };
  return byAge(v1ProblemsOf(next, problems), old && problems.length > 0 ? v1ProblemsOf(old, validate(old)) : []);
}

/**
 * Returns the exit status for `--fail-on harm`. As in every command, "could not check" takes precedence over a finding.
 */
export function harmStatus({ verdict, complete }: Pick<DiffReport, 'verdict' | 'complete'>): Status {
  if (!complete) return 'unchecked';
  return verdict === 'invalid' || verdict === 'harmful' ? 'waiting' : 'clear';
}
