import { randomUUID } from 'node:crypto';
import type { KubeApi } from '../../adapters/kube/api.ts';
import { addressOf } from '../../adapters/kube/catalogs.ts';
import type { Clock } from '../../base/clock.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import { timestamp } from '../../base/time.ts';
import type { Aim } from '../../domain/diagnosis/commands.ts';
import { type AnyCatalog, imageOf, isClusterCatalog } from '../../domain/olm/catalog.ts';
import { isUnpacked, unpackFailureOf } from '../../domain/olm/cluster-catalog.ts';
import { REQUEST } from '../../domain/olm/labels.ts';
import { conditionalPatch, type SpecChange } from '../../domain/olm/spec-change.ts';
import type { CatalogDetail } from '../../domain/record/detail.ts';
import type { CatalogRecord } from '../../domain/record/records.ts';
import { type ChangeRequest, type CommandRun, requestIn } from '../../domain/request.ts';
import type { Provenance } from '../../domain/state/provenance.ts';
import { commandAbout, getEditable, refusal } from './edit.ts';

const WITHDRAW_ATTEMPTS = 5;
const AT_RISK = 'A restart of catalogd may leave the catalog with nothing to serve';

/** What a command needs in order to change a catalog's image. */
export interface ImageChanger {
  aim: Aim;
  clock: Clock;
  provenance: Provenance;
  timeoutMs: number;
  force: boolean;
  /** Runs the ordinary pass for this catalog alone. It never throws. */
  runPass(command: CommandRun): Promise<CommandPass>;
}

export interface CommandPass {
  /** Undefined if the cluster could not be read. */
  record: CatalogRecord | undefined;
  /** The record's message, or the cluster's message if there is no record. */
  message: string;
  /** Why the request has failed. */
  failure: CatalogDetail['commandFailure'];
}

/** What the user must still be told after the spec has been changed. */
export interface Aftermath {
  warnings: string[];
  /** Explains why the new image may not serve, or that the handover has not ended. Null if the change is complete. */
  incomplete: string | null;
}

/**
 * Records the change as a request on the catalog, and runs the pass that carries the request out. Throws `refused` if
 * the spec is left as it was, and `conflict` if someone else changed the spec first.
 */
export async function changeImage(
  api: KubeApi,
  catalog: AnyCatalog,
  change: SpecChange,
  changer: ImageChanger,
): Promise<Aftermath> {
  const { clock, provenance, timeoutMs, force } = changer;
  const { generation } = catalog.metadata;
  const request: ChangeRequest = {
    id: randomUUID(),
    at: timestamp(clock.now()),
    provenance,
    generation,
    change,
    force,
    timeoutMs,
  };
  const annotations = { [REQUEST]: JSON.stringify(request) };
  await api.patch(addressOf(catalog.metadata), conditionalPatch(catalog, { annotations }));

  const pass = await changer.runPass(request);
  const { now, withdrawn } = await withdraw(api, catalog, request);
  if (imageOf(now) === change.image) return aftermathOf(now, pass, changer);
  // Run one more pass, which finds the request gone and removes the candidate pod.
  if (withdrawn && !pass.failure) await changer.runPass(request);
  if (pass.failure?.code === 'signature') throw refusal(pass.failure.message);
  if (pass.failure) throw refusal(`${pass.failure.message} Pass --force to change the spec anyway.`);
  if (withdrawn && now.metadata.generation !== generation)
    throw new PollerError('conflict', 'The catalog keeps changing. Try again.', { retryable: true });
  if (withdrawn) throw refusal(`The change was given up before the spec was written. ${pass.message}`);
  throw refusal(
    `Another command or writer has changed the catalog meanwhile. To see where it stands, run: ${commandAbout(changer.aim, catalog, 'status')}`,
  );
}

/**
 * Runs a pass for a command whose image is already in the spec. The pass finishes any handover that an earlier run left
 * unfinished.
 */
export async function settle(api: KubeApi, catalog: AnyCatalog, changer: ImageChanger): Promise<Aftermath> {
  const pass = await changer.runPass({ id: randomUUID(), timeoutMs: changer.timeoutMs });
  return aftermathOf(await getEditable(api, catalog.metadata), pass, changer);
}

/** Removes the request if it is still there, so that no poller carries it out after the command has given up. */
async function withdraw(
  api: KubeApi,
  { metadata }: AnyCatalog,
  { id }: ChangeRequest,
): Promise<{ now: AnyCatalog; withdrawn: boolean }> {
  for (let attempt = 1; ; attempt++) {
    try {
      const now = await getEditable(api, metadata);
      const withdrawn = requestIn(now.metadata.annotations)?.id === id;
      if (withdrawn) await api.patch(addressOf(metadata), conditionalPatch(now, { annotations: { [REQUEST]: null } }));
      return { now, withdrawn };
    } catch (error) {
      if (!(error instanceof PollerError) || error.code === 'not-found') throw error;
      if (attempt < WITHDRAW_ATTEMPTS && hasCode(error, 'conflict')) continue;
      const pending = `If the annotation ${REQUEST} is still on the catalog, a poller may finish the change`;
      throw new PollerError('unchecked', `The result of the change could not be checked. ${error.message} ${pending}.`);
    }
  }
}

function aftermathOf(catalog: AnyCatalog, { record, message }: CommandPass, { aim, force }: ImageChanger): Aftermath {
  if (!record || record.action === 'rolling' || record.failure === 'not-routed')
    return {
      warnings: [],
      incomplete: `The handover to the new image has not ended. Run this command again, or let a poller finish the handover. ${message}`,
    };
  if (!isClusterCatalog(catalog)) {
    const warnings =
      record.pod && record.runningImageID && record.serving
        ? []
        : [`The image is not serving yet. To see why, run: ${commandAbout(aim, catalog, 'status')}`];
    return { warnings, incomplete: null };
  }
  if (catalog.spec.availabilityMode === 'Unavailable')
    return { warnings: ['The catalog is Unavailable, so catalogd has not tried the image.'], incomplete: null };
  const failure = unpackFailureOf(catalog);
  if (isUnpacked(catalog) || !(failure || record.action === 'failed')) return { warnings: [], incomplete: null };
  const unserved = `catalogd has not unpacked ${imageOf(catalog)}${failure ? `, and says ${failure.message}` : ''}`;
  if (force) return { warnings: [`${unserved}. The flag --force keeps the change. ${AT_RISK}.`], incomplete: null };
  const wayOut = `Correct spec.source.image.ref, or pin a digest that works with \`${commandAbout(aim, catalog, 'pin', '--to', 'DIGEST')}\`.`;
  return { warnings: [], incomplete: `${unserved}. ${AT_RISK}. ${wayOut}` };
}
