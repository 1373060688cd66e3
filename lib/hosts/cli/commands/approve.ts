import { callerOf } from '../../../adapters/kube/caller.ts';
import { annotateCatalog } from '../../../adapters/kube/catalogs.ts';
import { systemClock as clock } from '../../../base/clock.ts';
import { PollerError } from '../../../base/errors.ts';
import { firstFew } from '../../../base/lists.ts';
import { oneLine, quoted } from '../../../base/text.ts';
import { timestamp } from '../../../base/time.ts';
import { isDigest } from '../../../domain/image/digest.ts';
import { formatReference } from '../../../domain/image/reference.ts';
import { argumentFor, imageField, pollOf } from '../../../domain/olm/catalog.ts';
import { type Lock, lockOf } from '../../../domain/olm/lock.ts';
import { lockAdvice } from '../../../domain/olm/lock-advice.ts';
import type { Approval } from '../../../domain/policy/settings.ts';
import type { CatalogDetail } from '../../../domain/record/detail.ts';
import { type CatalogRecord, whyWaiting } from '../../../domain/record/records.ts';
import { digestToApprove, looksLikePrefix } from '../../../tools/approve/digest.ts';
import { tagWillUndo } from '../../../tools/approve/undone.ts';
import { anyCatalog, connect, onEachCluster, requireNamedClusters } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { kindOf, noSuchCatalog, operatorArgument, select } from '../selection.ts';
import { render, type Terminal } from '../terminal.ts';
import { approveOperator } from './approve-operator.ts';

export interface ApproveFlags extends ClusterFlags {
  now?: boolean;
  reason?: string;
}

export async function approve(
  name: string,
  given: string | undefined,
  flags: ApproveFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const reason = oneLine(flags.reason ?? '') || null;
  const now = flags.now ?? false;
  if (now && !reason)
    throw new PollerError('usage', '--now passes delays, windows and after, so say why with --reason.');
  const packageName = operatorArgument(name);
  if (packageName) return approveOperator(packageName, given, { reason, now }, flags, terminal);
  if (given !== undefined && !isDigest(given) && !looksLikePrefix(given) && !/^\w[\w.-]*$|\//.test(given)) {
    throw new PollerError(
      'usage',
      `${quoted(given)} is not a digest or a tag; give sha256:…, its first 12 or more digits, or a tag.`,
    );
  }
  const selection = select(name, flags.namespace);
  const fleet = connect(flags, terminal.env, clock);
  await requireNamedClusters(fleet, flags, selection);
  const warn = (text: string): void => terminal.err(`warning: ${oneLine(text, 2000)}\n`);
  const { results, complete } = await onEachCluster(fleet, terminal, async (settings) => {
    const cluster = settings.name;
    const api = fleet.api(cluster);
    const catalog = await anyCatalog(api, settings, selection);
    if (!catalog) return [];
    const { namespace, name } = catalog.metadata;
    const kind = kindOf(catalog);
    const label = argumentFor(catalog.metadata);
    const lock = lockOf(catalog);
    const site = { api, sources: fleet.sources(cluster, warn), governance: fleet.governance(cluster) };
    const { digest, tagDigest } = await digestToApprove(site, catalog, lock, given);
    let untested: string[] = [];
    const look = async (): Promise<CatalogRecord | undefined> => {
      const looking = {
        report: () => undefined,
        waitUntil: 0,
        dryRun: true,
        only: 'catalogs' as const,
        describe(_: unknown, detail: CatalogDetail): void {
          untested = detail.acceptedUntested;
        },
        selection: { kind, namespace: namespace || undefined, name },
      };
      return (await fleet.run({ kind: 'all', cluster, trigger: 'cli' }, looking)).records[0];
    };
    // A gate doesn't look at what is approved, and an emergency can't wait for its download.
    const before = now ? undefined : await look();

    const by = await callerOf(api);
    const approval: Approval = {
      digest,
      at: timestamp(clock.now()),
      by,
      reason,
      now,
      ...(now && lock && { tagDigest }),
    };
    await annotateCatalog(api, catalog, { approved: digest, approval: JSON.stringify(approval) });
    const after = await look();

    if (untested.length > 0)
      warn(`The approval accepts ${firstFew(untested, 10)} on ${cluster}, which no cluster before it has proven.`);
    if (!by) warn(`The API server of ${cluster} won't say who you are, so the approval names nobody.`);
    if (!lock && before?.gate === null && before.action !== 'backoff' && before.heldBy !== 'steady')
      warn(`${label} has no gate here, so it needs no approval.`);
    if (!lock) {
      const polled = pollOf(catalog) ? "OLM's own poll or a" : 'A';
      const server = kind === 'ClusterCatalog' ? 'catalogd' : 'the pod';
      const advice = lockAdvice(catalog, { cluster: flags.cluster && cluster });
      warn(
        `${polled} restart of ${server} pulls the tag, approved or not${advice ? `. To prevent that, ${advice}` : '.'}`,
      );
    }
    if (lock && !now && (await tagWillUndo(site, catalog, lock, { digest, tagDigest }))) {
      const tag = `${formatReference(lock.follow)} ${tagDigest ? 'does' : 'may'} not name this digest`;
      const undo = 'so once this has served, the next check that may roll goes back to the tag';
      warn(
        `${tag}, ${undo}. To stay, move the tag, approve it with --now, or run catalog-poller pin ${label} --to ${digest}`,
      );
    }
    const { impact } = before ?? after ?? {};
    const sentences = [
      `Approved ${digest} for ${label} on ${cluster}; ${whatNext(after, lock, digest)}.`,
      lock &&
        !lock.pin &&
        digest !== tagDigest &&
        (now
          ? `The catalog stays on that digest until ${formatReference(lock.follow)} is pushed again, or until a later approval or pin.`
          : `Once that digest has served, the catalog follows ${formatReference(lock.follow)} again, through its checks.`),
      impact?.digest === digest && `Impact: ${impact.summary}.`,
    ];
    const message = oneLine(sentences.filter(Boolean).join(' '), 4000);
    return [{ cluster, kind, namespace, name, approved: digest, by, reason, now, message }];
  });
  const items = results.flat();
  if (complete && items.length === 0) throw noSuchCatalog(selection);
  terminal.out(render(flags.output, { items }, () => items.map(({ message }) => `${message}\n`).join('')));
  return complete ? EXIT.clear : EXIT.unchecked;
}

/** A clause, from a check that has seen the approval. */
function whatNext(record: CatalogRecord | undefined, lock: Lock | null, digest: string): string {
  if (lock?.pin) return 'it is pinned, so it is not rolled before unpin';
  if (lock?.digest === digest) return 'it is locked on that digest already';
  if (!record) return 'what happens next could not be checked, so see status';
  const { mode, target, verdict, heldBy, message } = record;
  const waitingFor = whyWaiting(record);
  if (mode !== 'roll') {
    const change = lock && mode === 'observe' ? `; set ${imageField(record)} to ${lock.imageAt(digest)}` : '';
    return `its mode is ${mode}, so it is not rolled${change}${change && waitingFor ? `, but ${waitingFor}` : ''}`;
  }
  if (!target || (!lock && (verdict === 'error' || verdict === 'pending')))
    return `it can't be rolled yet: ${message.replace(/\.$/, '')}`;
  if (target !== digest) {
    return lock
      ? 'that starts no roll now, since the same content serves already or a rollback comes first'
      : `the tag has since moved to ${target}, so it is not rolled`;
  }
  if (heldBy === 'signature') return `no approval passes the signature check, and ${waitingFor}`;
  if (heldBy === 'timing' || heldBy === 'after') return `${waitingFor}, unless you approve it with --now and --reason`;
  if (waitingFor) return `it is not rolled while ${waitingFor}`;
  return verdict === 'in-sync' && !lock ? 'that content serves already' : 'the next check, or sync, may roll it';
}
