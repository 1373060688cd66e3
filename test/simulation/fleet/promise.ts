import { earlierThan, SOAK } from './estate.ts';

/** A reading of an upstream is shared for 3 s, and a roll that waits renews it every 15 s. */
export const READING_AGE = 18_000;
/** Kubernetes rounds its times to seconds, and a check takes a few seconds from its reading to its write. */
const ROUNDING = 5000;

/**
 * The promise, for a cluster that takes a digest or approves a plan at `sentAt`. Each function says how the promise is broken, or returns
 * undefined. None uses the product's code or state.
 */
export function promiseAt({ sites, skew }, pasts, site, sentAt) {
  const knownBy = sentAt - READING_AGE;
  const enough = SOAK - 2 * skew - ROUNDING;
  const operatorOn = (cluster, name) => sites[cluster].allOperators.find((one) => one.name === name);

  /** A cluster in `after` is read live. News of an earlier one comes through the state of the cluster between. */
  function isKnown(cluster, mark) {
    const recordedAt = pasts[cluster].recorded.get(mark) ?? Number.POSITIVE_INFINITY;
    if (site.after.includes(cluster)) return recordedAt < knownBy || (mark.from < knownBy && mark.until > sentAt);
    const relays = site.after.filter((between) => sites[between].after.includes(cluster));
    return relays.some((between) =>
      pasts[between].checks.some(({ from, until }) => from > recordedAt + READING_AGE && until < knownBy),
    );
  }

  /** How long the version has truly run there since the last known mark of these kinds, and that mark. */
  function soakOn(cluster, name, version, kinds = ['crash', 'failure']) {
    const run = pasts[cluster].runOf(name, version);
    const mark = run?.marks.findLast((one) => kinds.includes(one.kind) && isKnown(cluster, one));
    return { mark, ran: run?.ranBetween(mark?.from ?? 0, sentAt) ?? 0 };
  }

  function tooShort(cluster, name, version) {
    const { mark, ran } = soakOn(cluster, name, version);
    if (ran < enough) return `ran for ${Math.round(ran / 1000)} s on ${cluster}${mark ? ` after a ${mark.kind}` : ''}`;
  }

  function failed(name, version) {
    const where = earlierThan(site.name).find((cluster) => {
      const { mark, ran } = soakOn(cluster, name, version, ['failure']);
      return mark && ran < enough;
    });
    return where && `failed on ${where}`;
  }

  function unproven(name, version) {
    const having = site.after.filter((cluster) => operatorOn(cluster, name)?.subscribed);
    if (having.length > 0) return having.map((cluster) => tooShort(cluster, name, version)).find(Boolean);
    if (site.after.every((cluster) => tooShort(cluster, name, version))) return 'has soaked on no upstream cluster';
  }

  /** An approval waives a version that can't be proven, so it waits only if each upstream is done or is running it. */
  function soaking(name, version) {
    const having = site.after.filter((cluster) => operatorOn(cluster, name)?.subscribed);
    const short = having.filter((cluster) => tooShort(cluster, name, version));
    const runsOn = (cluster) =>
      pasts[cluster].runOf(name, version)?.up.some(({ from, until }) => from < knownBy && until > sentAt);
    if (short.length > 0 && short.every(runsOn)) return `was still soaking: it ${tooShort(short[0], name, version)}`;
  }

  function neverInstalled(name, version) {
    if (earlierThan(site.name).every((cluster) => !pasts[cluster].runOf(name, version)))
      return 'no earlier cluster had installed';
  }

  function unreadable() {
    const where = site.after.find((cluster) => {
      const { from, until } = sites[cluster].unreachable;
      return from < knownBy && sentAt < until;
    });
    return where && `while ${where} could not be read`;
  }

  return {
    unreadable,

    /** `ends` if the upgrade ends at this version, and is no mere step. `approved` is a plain approval. */
    version(name, version, { ends, approved }) {
      if (approved) return failed(name, version) ?? (ends ? soaking(name, version) : undefined);
      return failed(name, version) ?? (ends ? unproven : neverInstalled)(name, version);
    },

    digest(release, { approved }) {
      if (unreadable()) return unreadable();
      for (const cluster of site.after) {
        const servedAt = pasts[cluster].firstServed.get(release);
        if (!servedAt) return `which ${cluster} never served`;
        if (sentAt - servedAt < enough) return `${Math.round((sentAt - servedAt) / 1000)} s after ${cluster} did`;
      }
      if (approved) return;
      if (sawWithdrawal(pasts[site.name].checks, release)) return 'which it had seen withdrawn';
      const witness = [site.name, ...site.after].find((cluster) => sawInTurn(pasts[cluster], release, site.named()));
      if (witness) return `which ${witness} had served before release ${site.named().number}`;
    },
  };
}

/** Whether the checks saw the tag on an earlier release, then on this one, and then back on that earlier one. */
function sawWithdrawal(checks, release) {
  const tags = checks.map(({ tagged }) => tagged);
  const at = tags.indexOf(release);
  return at > 0 && tags.slice(at).some((later) => later.number < release.number && tags.indexOf(later) < at);
}

/** Digests have no order of their own, so a poller knows the older of two only from a cluster that served both. */
function sawInTurn({ checks, firstServed }, older, newer) {
  const sawBoth = [older, newer].every((release) => checks.some(({ serving }) => serving === release));
  return sawBoth && older.number < newer.number && firstServed.get(older) < firstServed.get(newer);
}
