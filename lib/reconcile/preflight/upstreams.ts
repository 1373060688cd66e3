import { asPollerError } from '../../base/errors.ts';
import { append, groupsOf } from '../../base/lists.ts';
import { outcome, type PreflightOutcome } from '../../domain/preflight/items.ts';
import { withoutAfter } from '../../domain/preflight/judge-admission.ts';
import { needsOfUpstream } from '../../domain/preflight/needs.ts';
import { named, type PreflightPlan } from '../../domain/preflight/plans.ts';
import type { Examination } from './examination.ts';
import type { Site } from './site.ts';

/** The clusters that `after` names must be readable with their own credentials, and have the catalog. */
export async function checkUpstreams(
  site: Site,
  plans: PreflightPlan[],
  examine: (cluster: string) => Promise<{ site: Site; examination: Examination }>,
): Promise<PreflightOutcome[]> {
  const waiting = new Map<string, PreflightPlan[]>();
  const waits = ({ rolls, lockable, subscribers }: PreflightPlan): boolean =>
    rolls || lockable || Boolean(subscribers?.some(({ approves }) => approves));
  for (const plan of plans.filter(waits))
    for (const cluster of site.before(plan.policy.after ?? [])) append(waiting, cluster, plan);

  const check = async (cluster: string, some: PreflightPlan[]): Promise<PreflightOutcome[]> => {
    const subject = `after ${cluster}`;
    const upstream = await examine(cluster);
    const { namespaces = [], stateNamespace } = upstream.site.settings;
    const judged = await upstream.examination.judge(needsOfUpstream(namespaces, stateNamespace, some));
    const lacking = judged.filter(({ result }) => result !== 'pass');
    if (lacking.length > 0)
      return lacking.map((one) => ({ ...one, check: 'rights', subject: `${subject}: ${one.subject}` }));

    const readings = await Promise.all(
      some.map(async (plan) => (await site.read(plan.view, cluster)).map((found) => ({ plan, found }))),
    );
    const wanting = readings.flat().flatMap(({ plan, found }) => ('why' in found ? { plan, ...found } : []));
    if (wanting.length === 0) return [outcome('rights', subject, 'pass', `It can be read, for ${named(some)}.`)];
    return groupsOf(wanting, ({ unreadable }) => `${unreadable}`).map((same) => {
      const [{ unreadable, why }] = same;
      const message = `${named(same.map(({ plan }) => plan))} would wait for ${cluster}, ${why}.`;
      if (unreadable) return outcome('rights', subject, 'unknown', message);
      return outcome('rights', subject, 'fail', message, withoutAfter(same.map(({ plan }) => plan)));
    });
  };
  const outcomes = [...waiting].map(([cluster, some]) =>
    check(cluster, some).catch((error: unknown) =>
      outcome('connection', `after ${cluster}`, 'unknown', asPollerError(error).message),
    ),
  );
  return (await Promise.all(outcomes)).flat();
}
