import type { ClusterConfig } from '../../../adapters/config/schema.ts';
import { callerOf } from '../../../adapters/kube/caller.ts';
import { systemClock as clock } from '../../../base/clock.ts';
import { PollerError } from '../../../base/errors.ts';
import { oneLine, quoted } from '../../../base/text.ts';
import type { Aim } from '../../../domain/diagnosis/commands.ts';
import { isDigest } from '../../../domain/image/digest.ts';
import { withoutUserInfo } from '../../../domain/image/reference.ts';
import { argumentFor } from '../../../domain/olm/catalog.ts';
import { because, type IMAGE_COMMANDS, type Provenance } from '../../../domain/state/provenance.ts';
import { type PolicyReading, readPolicy } from '../../../reconcile/catalog-state.ts';
import { scopeOf } from '../../../reconcile/scope.ts';
import { planAdopt, planRelease } from '../../../tools/spec-edits/adopt.ts';
import { applyControl, type Control } from '../../../tools/spec-edits/apply.ts';
import type { Edit, EditableCatalog } from '../../../tools/spec-edits/edit.ts';
import { foreseeRolls } from '../../../tools/spec-edits/foresight.ts';
import { planLock, planUnlock } from '../../../tools/spec-edits/lock.ts';
import { checkDigestMirrors, type MirrorSite } from '../../../tools/spec-edits/mirror-check.ts';
import { emergencyEndedByPin, planPin, planUnpin } from '../../../tools/spec-edits/pin.ts';
import { findPinTarget, type PinSite } from '../../../tools/spec-edits/pin-target.ts';
import { plansLeftByPin } from '../../../tools/spec-edits/stale-plans.ts';
import { aimAt } from '../aim.ts';
import { type CommandSubject, commandPass } from '../command-pass.ts';
import { anyCatalog, connect, onEachCluster, requireNamedClusters } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { kindOf, noSuchCatalog, select } from '../selection.ts';
import { render, type Terminal, yamlText } from '../terminal.ts';

export interface EditFlags extends ClusterFlags {
  force?: boolean;
  dryRun?: boolean;
}

interface ImageFlags extends EditFlags {
  timeout: number;
  reason?: string;
}

interface ImageEdit {
  site: PinSite & MirrorSite;
  subject: Subject;
  policy: PolicyReading;
  provenance: Provenance;
  force: boolean;
}

type Subject = CommandSubject & {
  policy: PolicyReading;
  settings: ClusterConfig;
  aim: Aim;
  warnFirst: MirrorSite['warnFirst'];
};

/** These commands undo or override a release, so they act on several clusters only if the user names the clusters. */
const NEEDS_NAMED_CLUSTERS = ['pin', 'unpin', 'unlock'];

/** Makes one edit to the named catalog on each chosen cluster, and prints the results. */
async function editSpec(
  command: string,
  argument: string,
  flags: EditFlags,
  terminal: Terminal,
  controlFor: (subject: Subject) => Control | Promise<Control>,
): Promise<ExitStatus> {
  const selection = select(argument, flags.namespace);
  const fleet = connect(flags, terminal.env, clock);
  if (NEEDS_NAMED_CLUSTERS.includes(command) && !flags.dryRun) await requireNamedClusters(fleet, flags, selection);
  const options = { force: flags.force ?? false, dryRun: flags.dryRun ?? false };
  const lineAbout = (item: { cluster: string; namespace: string; name: string }, message: string): string =>
    `${oneLine(`${fleet.config.clusters.length > 1 ? `${item.cluster} ` : ''}${argumentFor(item)}: ${message}`, 2000)}\n`;
  const warned = new Set<string>();
  const warnOnce = (line: string): void => {
    if (!warned.has(line)) terminal.err(`warning: ${line}`);
    warned.add(line);
  };
  const { results, complete } = await onEachCluster(fleet, terminal, async (settings) => {
    const api = fleet.api(settings.name);
    const catalog = await anyCatalog(api, settings, selection);
    if (!catalog) return [];
    const { namespace, name } = catalog.metadata;
    const kind = kindOf(catalog);
    const item = { cluster: settings.name, kind, namespace, name };
    const progress = (message: string): void => terminal.err(lineAbout(item, message));
    const warn = (message: string): void => warnOnce(lineAbout(item, message));
    const policy = await readPolicy({ api, governance: fleet.governance(item.cluster) }, catalog, clock.now());
    const passWarnings = new Set<string>();
    const note = (message: string): void => void passWarnings.add(message);
    const warnFirst = (message: string): void => {
      warn(message);
      note(message);
    };
    const aim = aimAt(settings, flags, terminal.env);
    const subject = { aim, fleet, cluster: item.cluster, settings, catalog, policy, progress, warn: note, warnFirst };
    const control = await controlFor(subject);
    const result = await applyControl(api, item, control, { ...options, warn });
    return [{ ...item, ...result, warnings: [...passWarnings, ...result.warnings] }];
  });
  const items = results.flat();
  if (complete && items.length === 0) throw noSuchCatalog(selection);

  let text = '';
  let failed = !complete;
  for (const item of items) {
    const line = (message: string): string => lineAbout(item, message);
    for (const warning of item.warnings) warnOnce(line(warning));
    if (item.outcome === 'refused' || item.outcome === 'incomplete') {
      failed = true;
      terminal.err(`error: ${line(`${item.outcome === 'refused' ? 'Nothing was changed. ' : ''}${item.message}`)}`);
    } else text += line(item.message);
    if (item.change && (item.outcome === 'refused' || options.dryRun)) {
      text += `---\n# The change to the catalog's manifest. A null removes the key.\n${yamlText(item.change)}`;
    }
  }
  terminal.out(render(flags.output, { items }, () => text));
  return failed ? EXIT.unchecked : EXIT.clear;
}

function foresight({ fleet, cluster, policy }: Subject, locks: boolean): Control['foresee'] {
  return (catalog) => foreseeRolls(fleet.api(cluster), catalog, policy, { locks, now: clock.now() });
}

/**
 * Runs a command that may change the catalog's image. The command runs a pass, which rolls the catalog to the new
 * image.
 */
function editImage(
  command: (typeof IMAGE_COMMANDS)[number],
  name: string,
  flags: ImageFlags,
  terminal: Terminal,
  plan: (catalog: EditableCatalog, edit: ImageEdit) => Edit | Promise<Edit>,
): Promise<ExitStatus> {
  const { force = false, timeout: timeoutMs } = flags;
  return editSpec(command, name, flags, terminal, async (subject) => {
    const { fleet, cluster, aim, policy, warn, warnFirst } = subject;
    const api = fleet.api(cluster);
    const by = flags.dryRun ? null : await callerOf(api);
    const provenance = because(command, {
      by: by && oneLine(by, 200),
      reason: oneLine(flags.reason ?? '', 500) || null,
    });
    const site = { api, sources: fleet.sources(cluster, warn), governance: fleet.governance(cluster), aim, warnFirst };
    return {
      field: 'image',
      endsPolling: command === 'lock',
      foresee: command === 'lock' ? foresight(subject, true) : undefined,
      changer: { aim, clock, provenance, timeoutMs, force, runPass: (run) => commandPass(subject, run, clock) },
      plan: (catalog) => plan(catalog, { site, subject, policy, provenance, force }),
    };
  });
}

export function adopt(name: string, flags: EditFlags, terminal: Terminal): Promise<ExitStatus> {
  return editSpec('adopt', name, flags, terminal, (subject) => ({
    field: 'poll',
    endsPolling: true,
    foresee: foresight(subject, false),
    plan: (catalog) => planAdopt(catalog, subject.policy, flags.force ?? false, subject.aim),
  }));
}

export function release(name: string, flags: EditFlags, terminal: Terminal): Promise<ExitStatus> {
  return editSpec('release', name, flags, terminal, ({ aim }) => ({
    field: 'poll',
    plan: (catalog) => planRelease(catalog, flags.force ?? false, aim),
  }));
}

export function pin(name: string, flags: ImageFlags & { to?: string }, terminal: Terminal): Promise<ExitStatus> {
  const { to } = flags;
  if (to !== undefined && to !== 'previous' && !isDigest(to)) {
    const given = quoted(withoutUserInfo(to));
    throw new PollerError('usage', `--to takes previous or a whole digest (sha256: and 64 hex digits), not ${given}.`);
  }
  return editImage('pin', name, flags, terminal, async (catalog, { site, subject, provenance, force }) => {
    const { fleet, cluster, settings } = subject;
    // A pin is often urgent, so a missing digest mirror only gives a warning here. `findPinTarget` still refuses a
    // digest that can't be fetched.
    await checkDigestMirrors(site, catalog, []);
    const target = await findPinTarget(site, catalog, to);
    const plansSite = { ...site, cluster, reads: fleet.reads, namespaces: scopeOf(settings).namespaces };
    const edit = planPin(catalog, target, provenance, force, site.aim);
    return {
      ...edit,
      warnings: [...edit.warnings, ...emergencyEndedByPin(catalog, target.digest, subject.policy)],
      review: () => plansLeftByPin(plansSite, catalog, target.digest),
    };
  });
}

export function unpin(name: string, flags: ImageFlags, terminal: Terminal): Promise<ExitStatus> {
  return editImage('unpin', name, flags, terminal, (catalog, { force }) => planUnpin(catalog, force));
}

export function lock(name: string, flags: ImageFlags, terminal: Terminal): Promise<ExitStatus> {
  return editImage('lock', name, flags, terminal, (catalog, { site, policy, force }) =>
    planLock(site, catalog, policy, force),
  );
}

export function unlock(name: string, flags: ImageFlags, terminal: Terminal): Promise<ExitStatus> {
  return editImage('unlock', name, flags, terminal, (catalog, { site, policy, force }) =>
    planUnlock(catalog, policy, force, site.aim),
  );
}
