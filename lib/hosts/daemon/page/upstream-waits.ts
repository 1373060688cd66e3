// A catalog's check says only that an upstream cluster has not yet served a digest. The daemon also checks that
// upstream cluster, so the page can say why.
import { HOUR } from '../../../base/time.ts';
import { shortDigest } from '../../../domain/image/digest.ts';
import { yetToServe } from '../../../domain/promotion/proof.ts';
import type { ReleaseWait } from '../../../domain/release/release.ts';
import type { BoardEntry } from '../board.ts';
import { withRewording } from './rewording.ts';

/**
 * How long an upstream catalog on another tag may lag before the page reports it. That tag may belong to a mirror or to
 * an earlier stage, and get the digest a little later.
 */
const OTHER_TAG_LAGS = HOUR;

/** An upstream cluster's catalog, with the digest that the page shows there. */
export type UpstreamEntry = BoardEntry & { shown: string | null };

interface Finding {
  /** Replaces "CLUSTER, which has yet to serve DIGEST". */
  text?: string;
  /** Set if the digest won't get there until a person acts. */
  stuck?: 'hold' | 'repair';
  /** True if the upstream cluster serves the digest, or will serve it next. */
  takesIt?: boolean;
}

export function tagOf({ record }: BoardEntry): string {
  return record?.follow ?? record?.image ?? '';
}

/** The entry, with waits that agree with what the page shows of the upstream clusters. */
export function withUpstreamNews(
  entry: BoardEntry,
  catalogsOn: (cluster: string) => UpstreamEntry[],
  now: number,
): BoardEntry {
  const { detail } = entry;
  const release = detail?.release;
  const wait = release?.waits.find(({ unserved }) => unserved?.length);
  if (!release || !wait?.unserved) return entry;
  const findings = wait.unserved.map((cluster) => ({
    cluster,
    ...findingOn(cluster, catalogsOn(cluster), entry, release.digest, now),
  }));
  const reworded = (said: string): string =>
    findings
      .reduce(
        (all, { cluster, text }) =>
          text ? all.replaceAll(` ${yetToServe(cluster, release.digest)}`, () => ` ${text}`) : all,
        ` ${said}`,
      )
      .slice(1);
  const isInTurn = wait.mayBeSkipped && findings.every(({ takesIt }) => takesIt);
  const endedBy = findings.find(({ stuck }) => stuck)?.stuck ?? (isInTurn ? 'turn' : wait.endedBy);
  const waits = release.waits.map(
    (one): ReleaseWait => (one === wait ? { ...one, endedBy, text: reworded(one.text) } : one),
  );
  return withRewording({ ...entry, detail: { ...detail, release: { ...release, waits } } }, reworded);
}

function findingOn(cluster: string, catalogs: UpstreamEntry[], own: BoardEntry, digest: string, now: number): Finding {
  if (catalogs.some(({ shown }) => shown === digest))
    return {
      text: `${cluster}, where ${shortDigest(digest)} has begun to serve since this catalog's last check`,
      takesIt: true,
    };
  // Catalogs are matched as `after` matches them: by tag, or else by namespace and name.
  const upstream =
    catalogs.find((one) => one.kind === own.kind && tagOf(one) === tagOf(own)) ??
    catalogs.find(({ namespace, name }) => namespace === own.namespace && name === own.name);
  if (!upstream?.record) return {};
  const { reason, verdict, next, registryDigest } = upstream.record;
  const stuck = (end: 'hold' | 'repair', why: string): Finding => ({
    text: `${cluster}, whose catalog ${why}, so ${shortDigest(digest)} doesn't get there`,
    stuck: end,
  });
  if (reason === 'pinned') return stuck('hold', 'is pinned');
  if (reason === 'ignored') return stuck('hold', 'is ignored');
  const isLate = now - Date.parse(own.record?.driftSince ?? '') > OTHER_TAG_LAGS;
  if (verdict === 'in-sync' && tagOf(upstream) !== tagOf(own) && isLate)
    return stuck('repair', `is in sync with another tag, ${tagOf(upstream)}`);
  return { takesIt: (next ?? registryDigest) === digest };
}
