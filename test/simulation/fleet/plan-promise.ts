import { MINUTE } from '../world/controls.ts';
import { hasOptedIn, versionNumber, versionText, WINDOW } from './estate.ts';
import { promiseAt, READING_AGE } from './promise.ts';
import { contentOf } from './vendor.ts';

const generationOf = ({ spec }) => spec.generation;
const textOf = ({ name, version }) => `${name} ${versionText(version)}`;

/**
 * The promise about one plan, for a write that is sent at `sentAt`. `view` is the truth of a moment shortly before:
 * `{ plans, subscriptions, release, clusterHeld }`. Each verdict is `{ flaw }` or `{ kinds }`. None uses the product's code or state.
 */
export function planPromiseAt(world, pasts, site, sentAt, plan, view) {
  const { vendorReleases: releases, skew } = world;
  const promise = promiseAt(world, pasts, site, sentAt);
  const here = ({ metadata }) => metadata.namespace === plan.metadata.namespace;
  const subscriptions = view.subscriptions.filter(here);
  const content = contentOf(plan);
  /** The poller's clock may read anything between these as it decides. */
  const [earliest, latest] = [sentAt - READING_AGE - skew, sentAt + skew];

  function controlsOf(name) {
    const { annotations = {} } = subscriptions.find(({ spec }) => spec.name === name).metadata;
    const read = (key) => annotations[`catalog-poller/${key}`];
    const approval = JSON.parse(read('approval') ?? 'null');
    return {
      // An up-to opts an operator in, even the neighbour.
      optedIn: hasOptedIn(name, site.name) || read('up-to') !== undefined,
      held: read('hold-until') ? Date.parse(read('hold-until')) > latest : read('hold') !== undefined,
      upTo: read('up-to') ? versionNumber(read('up-to')) : Number.POSITIVE_INFINITY,
      hasWindow: read('window') !== undefined,
      approval: approval && { version: versionNumber(approval.version), now: approval.now },
    };
  }

  /** The most of the window that the poller can have found left. */
  function windowLeft() {
    const opensAgain = latest - (latest % WINDOW.every) >= earliest;
    return WINDOW.lasts - (opensAgain ? 0 : earliest % WINDOW.every);
  }

  function staleness() {
    if (generationOf(plan) !== Math.max(...view.plans.filter(here).map(generationOf))) return 'it was not the newest';
    if (!subscriptions.some(({ status }) => status?.installPlanRef?.name === plan.metadata.name))
      return 'no Subscription referred to it';
    const gone = content.find(({ name, version }) => version > view.release.heads[name]);
    return gone && `the catalog no longer offered ${textOf(gone)}`;
  }

  function judgeVersion({ name, version }) {
    const { optedIn, held, upTo, hasWindow, approval } = controlsOf(name);
    const route = [version, ...releases.path(name, version, view.release)];
    const approved = route.includes(approval?.version);
    if (!approved && !optedIn) return { flaw: 'had neither opted in nor an approval' };
    if (held || view.clusterHeld) return { flaw: 'was held' };
    if (version > upTo) return { flaw: 'was above its up-to' };
    if (approved && approval.now) return { kind: 'approved with --now' };
    if (hasWindow && windowLeft() <= 0) return { flaw: 'was outside its window' };
    if (site.after.length === 0) return { kind: 'on a first cluster' };
    if (promise.unreadable()) return { flaw: `went ahead ${promise.unreadable()}` };

    const flawUpTo = (end, approved) =>
      route
        .filter((one) => one <= end)
        .map((one) => promise.version(name, one, { ends: one === end, approved }))
        .find(Boolean);
    const flaw = flawUpTo(version, false);
    if (!flaw) return { kind: optedIn ? 'proven version' : 'neighbour with an approval' };
    if (approved && !flawUpTo(approval.version, true)) return { kind: 'untested but approved' };
    if (!route.some((end) => end <= upTo && !flawUpTo(end, false)))
      return { flaw: `led to no proven version, and ${flaw}` };
    if (hasWindow && windowLeft() < MINUTE) return { flaw: 'was a step with no time left for the next' };
    return { kind: 'step on the way' };
  }

  /** The next step of each operator in the namespace, which is what a new plan would hold. */
  function nextPlan() {
    return subscriptions.flatMap(({ spec: { name }, status }) => {
      const [version] = releases.path(name, versionNumber(status.installedCSV.split('.v')[1]), view.release);
      return version === undefined ? [] : { name, version };
    });
  }

  return {
    approval() {
      if (staleness()) return { flaw: staleness() };
      const verdicts = content.map((one) => ({ one, ...judgeVersion(one) }));
      const bad = verdicts.find(({ flaw }) => flaw);
      if (bad) return { flaw: `${textOf(bad.one)} ${bad.flaw}` };
      return { kinds: [...verdicts.map(({ kind }) => kind), ...(content.length > 1 ? ['several operators'] : [])] };
    },

    deletion() {
      if (plan.spec.approved) return { flaw: 'it was approved' };
      const neighbour = content.find(({ name }) => !controlsOf(name).optedIn);
      if (neighbour) return { flaw: `${neighbour.name} had not opted in` };
      if (staleness()) return { kinds: [staleness().replace(/offered .*/, 'offered it')] };
      const listed = (versions) => versions.map(textOf).sort().join();
      if (listed(nextPlan()) === listed(content)) return { flaw: 'OLM would make the same plan again' };
      if (content.some(({ name, version }) => version > controlsOf(name).upTo))
        return { kinds: ['it was above up-to'] };
      // A poller may lack evidence of what truly ran, so only a cluster with no upstream is sure to pass the plan in time.
      return site.after.length > 0 ? { kinds: ['it lacked evidence'] } : { flaw: 'it could still pass' };
    },
  };
}
