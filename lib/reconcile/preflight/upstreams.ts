import { asPollerError } from '../../base/errors.ts';
import { groupsOf } from '../../base/lists.ts';
import { outcome, type PreflightOutcome } from '../../domain/preflight/items.ts';
import { withoutAfter } from '../../domain/preflight/judge-admission.ts';
import { needsOfUpstream } from '../../domain/preflight/needs.ts';
import { isPromoted, named, type PreflightPlan } from '../../domain/preflight/plans.ts';
import { type PreflightSubscriber, subscriptionsNamed } from '../../domain/preflight/subscribers.ts';
import type { Examination } from './examination.ts';
import type { Site } from './site.ts';

/**
 * Tests that each upstream cluster can be read with its own credentials, and has each catalog that is promoted from it.
 */
export async function checkUpstreams(
  site: Site,
  plans: PreflightPlan[],
  subscribers: PreflightSubscriber[],
  examine: (cluster: string) => Promise<{ site: Site; examination: Examination }>,
): Promise<PreflightOutcome[]> {
  const promoted = plans.filter(isPromoted);
  const approved = subscribers.filter(({ approves }) => approves);
  const before = ({ policy }: PreflightPlan | PreflightSubscriber): string[] => site.before(policy.after ?? []);

  const check = async (cluster: string): Promise<PreflightOutcome[]> => {
    const subject = `after ${cluster}`;
    const catalogs = promoted.filter((one) => before(one).includes(cluster));
    const operators = approved.filter((one) => before(one).includes(cluster));
    const upstream = await examine(cluster);
    const { namespaces = [], stateNamespace } = upstream.site.settings;
    const judged = await upstream.examination.judge(needsOfUpstream(namespaces, stateNamespace, catalogs, operators));
    const lacking = judged.filter(({ result }) => result !== 'pass');
    if (lacking.length > 0)
      return lacking.map((one) => ({ ...one, check: 'rights', subject: `${subject}: ${one.subject}` }));

    const found = await Promise.all([readCatalogs(site, cluster, catalogs), readEvidence(site, cluster, operators)]);
    const unmet = found.flat();
    if (unmet.length > 0) return unmet;
    const names = [named(catalogs), subscriptionsNamed(operators)].filter(Boolean).join(', and for ');
    return [outcome('rights', subject, 'pass', `The upstream cluster can be read, for ${names}.`)];
  };
  const outcomes = [...new Set([...promoted, ...approved].flatMap(before))].map((cluster) =>
    check(cluster).catch((error: unknown) =>
      outcome('connection', `after ${cluster}`, 'unknown', asPollerError(error).message),
    ),
  );
  return (await Promise.all(outcomes)).flat();
}

async function readCatalogs(site: Site, cluster: string, plans: PreflightPlan[]): Promise<PreflightOutcome[]> {
  const readings = await Promise.all(
    plans.map(async (plan) => (await site.read(plan.view, cluster)).map((found) => ({ plan, found }))),
  );
  const wanting = readings.flat().flatMap(({ plan, found }) => ('why' in found ? { plan, ...found } : []));
  return groupsOf(wanting, ({ unreadable }) => `${unreadable}`).map((same) => {
    const [{ unreadable, why }] = same;
    const waiting = same.map(({ plan }) => plan);
    const message = `${named(waiting)} would wait for ${cluster}, ${why}.`;
    if (unreadable) return outcome('rights', `after ${cluster}`, 'unknown', message);
    return outcome('rights', `after ${cluster}`, 'fail', message, withoutAfter(waiting));
  });
}

async function readEvidence(
  site: Site,
  cluster: string,
  subscribers: PreflightSubscriber[],
): Promise<PreflightOutcome[]> {
  if (subscribers.length === 0) return [];
  return (await site.readEvidence(cluster)).flatMap((found) => {
    if (!('why' in found)) return [];
    const message = `The plans of ${subscriptionsNamed(subscribers)} would wait for ${cluster}, ${found.why}.`;
    return outcome('rights', `after ${cluster}`, 'unknown', message);
  });
}
