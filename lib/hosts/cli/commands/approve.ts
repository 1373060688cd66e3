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
import { type Sequel, sequelOfApproval } from '../../../tools/approve/undone.ts';
import { commandFor } from '../aim.ts';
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
    throw new PollerError(
      'usage',
      '--now makes an emergency approval, which passes delays, windows and the setting `after`. Say why with --reason.',
    );
  const packageName = operatorArgument(name);
  if (packageName) return approveOperator(packageName, given, { reason, now }, flags, terminal);
  if (given !== undefined && !isDigest(given) && !looksLikePrefix(given) && !/^\w[\w.-]*$|\//.test(given)) {
    throw new PollerError(
      'usage',
      `${quoted(given)} is not a digest or a tag. Give a whole digest (sha256:…), its first 12 or more digits, or a tag.`,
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
    const namedCluster = flags.cluster || (!flags.context && fleet.config.clusters.length > 1) ? cluster : undefined;
    const site = { api, namedCluster, sources: fleet.sources(cluster, warn), governance: fleet.governance(cluster) };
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
    // Check once before the approval is written, to learn the digest's impact, because a gate doesn't assess an
    // approved digest. An emergency approval skips this check, which may download the image.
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
      warn(`The approval accepts ${firstFew(untested, 10)} on ${cluster}, which no upstream cluster has proven.`);
    if (!by) warn(`The API server of ${cluster} won't say who you are, so the approval names nobody.`);
    if (!lock && before?.gate === null && before.action !== 'backoff' && before.heldBy !== 'steady')
      warn(`${label} has no gate on ${cluster}, so it needs no approval.`);
    if (!lock) {
      const polled = pollOf(catalog) ? "OLM's own poll or a" : 'A';
      const server = kind === 'ClusterCatalog' ? 'catalogd' : 'the pod';
      const advice = lockAdvice(catalog, { cluster: namedCluster });
      warn(
        `${polled} restart of ${server} pulls the tag, approved or not${advice ? `. To prevent that, ${advice}` : '.'}`,
      );
    }
    const sequel = lock && !now ? await sequelOfApproval(site, catalog, lock, { digest, tagDigest }) : null;
    const tag = lock ? formatReference(lock.follow) : '';
    if (sequel === 'undone') {
      const pin = commandFor(settings, flags, terminal.env, 'pin', label, '--to', digest);
      warn(
        `${tag} ${tagDigest ? 'does' : 'may'} not name this digest, so the poller ${tagDigest ? 'will' : 'may'} undo the approved roll once the controls allow it. To stay on this digest, move the tag to it, or approve it with --now, or run: ${pin}`,
      );
    }
    const { impact } = before ?? after ?? {};
    const [next, why] = whatNext(after, lock, digest);
    const sentences = [
      `Approved ${digest} for ${label} on ${cluster}.`,
      next,
      now &&
        lock &&
        !lock.pin &&
        digest !== tagDigest &&
        `Once rolled, the catalog stays on that digest until ${tag} is pushed again, or until a later approval or pin.`,
      sequel && `Once that digest has served, ${sequelText(sequel, tag)}.`,
      impact?.digest === digest && `Impact: ${impact.summary}.`,
      // The record's own text comes last, because it may end with a command.
      why && (why.startsWith('it waits for ') ? why.replace('it', 'The roll') : `Why the roll waits: ${why}`),
    ];
    const message = oneLine(sentences.filter(Boolean).join(' '), 4000);
    return [{ cluster, kind, namespace, name, approved: digest, by, reason, now, message }];
  });
  const items = results.flat();
  if (complete && items.length === 0) throw noSuchCatalog(selection);
  terminal.out(render(flags.output, { items }, () => items.map(({ message }) => `${message}\n`).join('')));
  return complete ? EXIT.clear : EXIT.unchecked;
}

function sequelText(sequel: Sequel, tag: string): string {
  return {
    undone: `the poller rolls the catalog back to the digest of ${tag}, as soon as the controls allow it`,
    approval: 'the catalog stays on it until you approve another digest, because its gate is manual',
    upstream: 'the catalog stays on it until the upstream clusters have proven a newer digest',
    delay: `the catalog stays on it until ${tag} is pushed again and the new digest has waited out the delay`,
    push: `the catalog stays on it until ${tag} is pushed again`,
  }[sequel];
}

/** Says what the approval leads to, from a check that has seen it. `why` is that check's own reason for waiting. */
function whatNext(
  record: CatalogRecord | undefined,
  lock: Lock | null,
  digest: string,
): [next: string, why?: string | null] {
  if (lock?.pin) return ['The catalog is pinned, so it is not rolled before unpin.'];
  if (lock?.digest === digest) return ['The catalog is locked on that digest already.'];
  if (!record) return ['What happens next could not be checked. The command `status` shows it.'];
  const { mode, target, verdict, heldBy, message } = record;
  const why = whyWaiting(record);
  if (mode !== 'roll') {
    const notRolled = `The catalog's mode is ${mode}, so it is not rolled.`;
    if (!lock || mode !== 'observe') return [notRolled];
    const wait = why ? ' A control would still make that roll wait.' : '';
    return [`${notRolled} To roll it yourself, set ${imageField(record)} to ${lock.imageAt(digest)}.${wait}`, why];
  }
  if (!target || (!lock && (verdict === 'error' || verdict === 'pending')))
    return ["The catalog can't be rolled yet.", message];
  if (target !== digest) {
    return [
      lock
        ? 'The approval starts no roll now, because the same content serves already or a rollback comes first.'
        : `The tag has since moved to ${target}, so the approved digest is not rolled.`,
    ];
  }
  const waits = 'The approval is recorded, but the catalog does not roll yet.';
  if (heldBy === 'signature') return [`${waits} No approval passes a signature rule.`, why];
  if (heldBy === 'timing' || heldBy === 'after')
    return [`${waits} In an emergency, approve the digest again with --now and --reason.`, why];
  if (why) return [waits, why];
  return [verdict === 'in-sync' && !lock ? 'That content serves already.' : 'The next check, or `sync`, may roll it.'];
}
