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
 * The change that `lock`, `unlock`, `pin` or `unpin` asks for, as stored in an annotation on the catalog. A pass
 * carries the request out, and removes the annotation in the same write that changes the spec.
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

/** Identifies the command that runs this pass. Such a pass starts no roll except the command's own. */
export type CommandRun = Pick<ChangeRequest, 'id' | 'timeoutMs'>;

export interface OpenRequest extends ChangeRequest {
  /**
   * This pass's part in the request. `own` means that the pass belongs to the command that made the request. A
   * `standby` is a poller that finishes the request if the command has died. A `bystander` leaves the request alone.
   */
  role: 'own' | 'standby' | 'bystander';
  /** The digest that the new image names, or that its tag points at. Null if the tag could not be resolved. */
  digest: string | null;
  /**
   * Whether the serving pod and the candidate have that digest's content. They are compared only under a signature
   * rule.
   */
  pods?: { servingHasIt: boolean; candidateHasIt: boolean } | undefined;
}

/**
 * A poller waits this long before it takes over a request. A command that is still running takes its next step much
 * sooner.
 */
export const COMMAND_GOES_FIRST = 10 * SECOND;

export function requestIn(annotations: Record<string, string>): ChangeRequest | undefined {
  return readJson(changeRequest, annotations[REQUEST] ?? '');
}

/**
 * Whether a command that doesn't change the image must remove an earlier command's request, which a poller would
 * otherwise carry out later. A command that writes nothing cancels only a request of its own pair (`lock` and `unlock`,
 * or `pin` and `unpin`). So a repeated `lock` doesn't cancel a pin.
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
  // A request that has failed is over. The exception is a refusal for lack of rights, which a poller may have met. The
  // command has other credentials, so it may still try.
  if (failure && !(own && failure.code === 'forbidden' && !view.serving?.pod)) return null;
  if (!own && now > Date.parse(request.at) + request.timeoutMs + MINUTE) return null;
  if (policy.approval?.now && Date.parse(policy.approval.at) > Date.parse(request.at)) return null;

  const [wanted, present] = [referenceOf(request.change.image), referenceOf(view.image ?? '')];
  // A poller never moves a catalog to another repository.
  const sameRepository = wanted && present && repositoryName(wanted) === repositoryName(present);
  const standby = !command && policy.mode === 'roll' && sameRepository;
  return { ...request, role: own ? 'own' : standby ? 'standby' : 'bystander', digest: wanted?.digest ?? null };
}
