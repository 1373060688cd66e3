import { MANUAL, versionText } from './estate.ts';
import { Past } from './past.ts';
import { createPlanOracle } from './plan-oracle.ts';
import { promiseAt } from './promise.ts';
import { owedTo } from './starvation.ts';

/** Judges each version that a cluster with `after` installs, and each digest that it takes, by what truly happened. */
export function createOracle(world) {
  const { sites, releases, clock, count, trace } = world;
  const violations = [];
  const bySite = (create) => Object.fromEntries(Object.keys(sites).map((name) => [name, create()]));
  const pasts = bySite(() => new Past(world.skew));
  const taken = bySite(() => new Set([releases.tagged]));
  /** By operator and version, what the promise said when the cluster took a digest that offers it. */
  const verdicts = bySite(() => new Map());

  function violate(name, what) {
    const violation = `step ${oracle.step}, ${name}: ${what}`;
    if (violations.includes(violation)) return;
    violations.push(violation);
    trace(`VIOLATION ${violation}`);
  }

  /** A poller decides when it changes the digest, so it is judged by what was true then. */
  function judgeOffers(site, release, judge) {
    for (const { name, truth, subscribed } of site.operators) {
      for (let version = (truth?.version ?? -1) + 1; version <= release.heads[name]; version++) {
        const key = `${name} ${versionText(version)}`;
        const earlier = verdicts[site.name].get(key);
        // An upgrade that an earlier digest rightly set off may still be under way.
        if (earlier && !earlier.flaw) continue;
        const verdict = subscribed ? judge(name, version, version === release.heads[name]) : { kind: 'unsubscribed' };
        verdicts[site.name].set(key, { ...verdict, release });
      }
    }
  }

  function judgeInstall(site, { name, version, first }) {
    const key = `${name} ${versionText(version)}`;
    trace(`${site.name} installs ${key}`);
    // Whoever subscribes chooses the first version. A Manual operator was judged when its plan was approved.
    if (first || site.after.length === 0 || name in MANUAL) return;
    const { flaw, kind, release } = verdicts[site.name].get(key);
    if (flaw) return violate(site.name, `it installed ${key} from release ${release.number}, which ${flaw}`);
    count(`install: ${kind}`);
    if (kind !== 'proven version') return;
    const runs = site.after.flatMap((cluster) => pasts[cluster].runOf(name, version) ?? []);
    if (runs.some(({ marks }) => marks.some((mark) => mark.kind === 'failure'))) count('install after a failure ended');
    if (runs.some(({ marks }) => marks.length > 0)) count('install after a soak began again');
    else if (runs.some(({ up }) => up.length > 1)) count('install after a drain');
  }

  const plans = createPlanOracle(world, pasts, violate);

  world.ticked = () => {
    plans.observe();
    for (const site of Object.values(sites)) {
      for (const install of pasts[site.name].note(site, clock.now())) judgeInstall(site, install);
      for (const release of [site.named(), ...site.serving()])
        if (!taken[site.name].has(release)) violate(site.name, `it has release ${release.number} by no judged write`);
    }
  };

  const oracle = {
    step: 0,
    violations,
    violate,
    planWrite: plans.judge,
    /** One of the cluster's pollers has ended a whole check, with no fault. */
    checked(site, from) {
      const past = pasts[site.name];
      const [serving] = site.serving().filter((one) => one === site.named() && past.firstServed.get(one) < from);
      past.checked({ from, until: clock.now(), tagged: releases.tagged, serving });
    },
    /** The crashes and failures that the cluster's state must hold now. */
    recordedOn: ({ name }) => [...pasts[name].recorded.keys()],
    stateReplaced: ({ name }, marks) => pasts[name].stateReplaced(marks, clock.now()),

    /** Just before a write of the spec is applied. */
    commit(request) {
      const site = sites[request.site];
      const { metadata } = site.catalog();
      if (![undefined, metadata.resourceVersion].includes(request.body.metadata?.resourceVersion)) return;
      const release = releases.of(request.body.spec.image);
      trace(`${site.name} takes release ${release.number}`);
      taken[site.name].add(release);
      if (site.after.length === 0) return;

      const approval = JSON.parse(metadata.annotations['catalog-poller/approval'] ?? '{}');
      const approved = approval.digest === release.digest;
      if (approved && approval.now) return judgeOffers(site, release, () => ({ kind: 'approved with --now' }));
      const fixed = approval.now && approval.digest === site.named().digest;
      if (fixed && release.pushedAt < Date.parse(approval.at))
        violate(site.name, `release ${release.number}, from before the emergency, replaced the fix`);

      const promise = promiseAt(world, pasts, site, request.sentAt);
      const flaw = promise.digest(release, { approved });
      if (flaw) violate(site.name, `it took release ${release.number}, ${flaw}`);
      judgeOffers(site, release, (name, version, ends) => {
        const unapproved = promise.version(name, version, { ends, approved: false });
        if (!unapproved || !approved) return { flaw: unapproved, kind: ends ? 'proven version' : 'step on the way' };
        return { flaw: promise.version(name, version, { ends, approved }), kind: 'untested but approved' };
      });
      count(`promotion to ${site.name}`);
      if (release !== releases.tagged) count('promotion of a digest that the tag has left');
    },

    /** No fault has come since `calmAt`. */
    judgeStarvation(calmAt) {
      for (const site of Object.values(sites).filter(({ after }) => after.length > 0)) {
        const owed = owedTo(site, world, pasts, calmAt, clock.now());
        if (owed) violate(site.name, `it has not taken release ${owed.number}, whose upgrades are all proven`);
      }
    },
  };
  return oracle;
}
