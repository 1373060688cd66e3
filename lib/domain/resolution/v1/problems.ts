import * as z from 'zod';
import { groupsOf } from '../../../base/lists.ts';
import type { Catalog, Problem } from '../../catalog/model.ts';

/** catalogd serves much that opm refuses, such as two heads, so a ClusterCatalog may have had a problem all along. */
export const v1Problem = z.object({
  code: z.string(),
  package: z.string(),
  message: z.string(),
  /** True if catalogd may refuse the content too, and not only opm. */
  fatal: z.boolean(),
});

export type V1Problem = z.infer<typeof v1Problem>;

const SQLITE: V1Problem = {
  code: 'sqlite',
  package: '',
  message: 'catalogd serves no SQLite catalog. Convert the catalog with `opm migrate`.',
  fatal: true,
};

/** Marks the problems that catalogd may refuse the content for. `problems` are those that `validate` found. */
export function v1ProblemsOf(catalog: Catalog, problems: Problem[]): V1Problem[] {
  if (catalog.format === 'sqlite') return [SQLITE];
  const unread = new Set(catalog.problems.map(kindOf));
  return problems.map((problem) => ({ ...problem, fatal: !problem.package || unread.has(kindOf(problem)) }));
}

/**
 * Keeps one problem for each code and package. That is enough to tell new problems from old, however many bundles are
 * at fault.
 */
export function oneOfEach(problems: V1Problem[]): V1Problem[] {
  return groupsOf(problems, kindOf).map(([first]) => first);
}

/**
 * Separates new problems from those that the old content had too, which become a note. Messages are not compared,
 * because they change with each release.
 */
export function byAge(next: V1Problem[], old: V1Problem[]): { fresh: Problem[]; notes: string[] } {
  const known = new Set(old.map(kindOf));
  const isOld = (problem: V1Problem): boolean => !problem.fatal && known.has(kindOf(problem));
  const [first, ...more] = next.filter(isOld);
  const others = more.length > 0 ? ` and ${more.length} more` : '';
  return {
    fresh: next.filter((problem) => !isOld(problem)).map(({ fatal, ...problem }) => problem),
    notes: first ? [`catalogd already serves content with this problem${others}: ${first.message}`] : [],
  };
}

function kindOf({ code, package: name }: Problem): string {
  return `${code} ${name}`;
}
