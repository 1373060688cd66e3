import * as z from 'zod';
import { readJson } from '../base/json.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import { referenceOf, repositoryName } from './image/reference.ts';
import type { CatalogView } from './olm/catalog-view.ts';
import { REQUEST } from './olm/labels.ts';
import { specChange } from './olm/spec-change.ts';
import type { Policy } from './policy/policy.ts';
import { type Provenance, provenance } from './state/provenance.ts';
import type { CatalogState } from './state/state.ts';

/**
 * What `lock`, `unlock`, `pin` or `unpin` wants, as it stands in the catalog's annotation. A pass carries the request
 * out, and removes the annotation in the write that changes the spec.
 */
const changeRequest = z.strictObject({
  id: z.string(),
  at: z.iso.datetime(),
  provenance,
  /** The spec's generation when the command planned the change. Any later change of the spec voids the request. */
  generation: z.number(),
  change: specChange,
  /** Change the spec even if the new image fails. */
  force: z.boolean(),
  /** How long the new image may take to serve. */
  timeoutMs: z.number(),
});

export type ChangeRequest = z.infer<typeof changeRequest>;

/** Set for the pass that a command runs. That pass starts no roll but the command's own. */
export type CommandRun = Pick<ChangeRequest, 'id' | 'timeoutMs'>;

export interface OpenRequest extends ChangeRequest {
  /** `own`: this pass is the command's. `standby`: a poller, which finishes the request if the command has gone. */
  role: 'own' | 'standby' | 'bystander';
  /** The digest that the new image names, or that its tag points at. Null if the tag could not be resolved. */
  digest: string | null;
  /** Whether these have that digest's content. They are compared only under a signature rule. */
  pods?: { servingHasIt: boolean; candidateHasIt: boolean } | undefined;
}

/** A command that is alive takes its next step well within this time, so pollers wait for that long. */
export const COMMAND_GOES_FIRST = 10 * SECOND;

export function requestIn(annotations: Record<string, string>): ChangeRequest | undefined {
  return readJson(changeRequest, annotations[REQUEST] ?? '');
}

/**
 * Whether a command that leaves the image alone must remove an earlier command's request, which a poller would otherwise
 * carry out afterwards. A command that writes nothing overrules only its own pair, so a repeated `lock` cancels no pin.
 */
export function overrulesRequest(annotations: Record<string, string>, command: Provenance, writes: boolean): boolean {
  const request = requestIn(annotations);
  const isAboutLock = ({ cause }: Provenance): boolean => cause === 'lock' || cause === 'unlock';
  return request !== undefined && (writes || isAboutLock(request.provenance) === isAboutLock(command));
}

/** The request that is still to be carried out, if there is one. */
export function openRequest(
  { view, state, policy, now }: { view: CatalogView; state: CatalogState; policy: Policy; now: number },
  command: CommandRun | undefined,
): OpenRequest | null {
  const request = requestIn(view.catalog.metadata.annotations);
  if (request?.generation !== view.generation) return null;
  const own = request.id === command?.id;
  const failure = state.events.find(({ type, key }) => type === 'command-failed' && key === request.id);
  // A poller's lack of rights says nothing about the command's.
  if (failure && !(own && failure.code === 'forbidden' && !view.serving?.pod)) return null;
  if (!own && now > Date.parse(request.at) + request.timeoutMs + MINUTE) return null;
  if (policy.approval?.now && Date.parse(policy.approval.at) > Date.parse(request.at)) return null;

  const [wanted, present] = [referenceOf(request.change.image), referenceOf(view.image ?? '')];
  // A poller never moves a catalog to another repository.
  const sameRepository = wanted && present && repositoryName(wanted) === repositoryName(present);
  const standby = !command && policy.mode === 'roll' && sameRepository;
  return { ...request, role: own ? 'own' : standby ? 'standby' : 'bystander', digest: wanted?.digest ?? null };
}
