import * as z from 'zod';
import { upgradeEvidence } from '../evidence/upgrade.ts';

/** The commands that may change a catalog's image. */
export const IMAGE_COMMANDS = ['lock', 'unlock', 'pin', 'unpin'] as const;

/** Why a digest came to serve, and who wanted that. */
export const provenance = z.strictObject({
  /**
   * The possible causes:
   * - `roll`: the poller followed the tag.
   * - `approval`, `emergency`: the poller followed `approve`, or `approve --now`.
   * - `rollback`: new content failed, and the poller went back.
   * - `lock`, `unlock`, `pin`, `unpin`: someone ran that command, or for `pin` set its annotation.
   * - `first-seen`: the digest was already serving when the record began.
   * - `spec-edit`: another writer changed the spec.
   * - `external`: a restart or OLM's own poll pulled the tag.
   */
  cause: z.enum([
    ...['roll', 'approval', 'emergency', 'rollback'],
    ...IMAGE_COMMANDS,
    ...['first-seen', 'spec-edit', 'external'],
  ] as const),
  /** The user who ran the command or, for `spec-edit`, the field manager. Null if nobody is known. */
  by: z.string().nullable(),
  /** The command's --reason or, for `rollback`, what failed. */
  reason: z.string().nullable(),
  /** Set if the catalog has `after`. This is the evidence that allowed each upgrade that the digest brings. */
  evidence: z.array(upgradeEvidence).optional(),
});

export type Provenance = z.infer<typeof provenance>;

export function because(
  cause: Provenance['cause'],
  source?: { by?: string | null | undefined; reason?: string | null | undefined } | null,
): Provenance {
  return { cause, by: source?.by ?? null, reason: source?.reason ?? null };
}

export function isByCommand({ cause }: Provenance): boolean {
  return IMAGE_COMMANDS.some((command) => command === cause);
}

/**
 * Whether the change names its image outright, as a command, a pin and a rollback do. Such a change needs no comparison
 * with the tag.
 */
export function isExact(source: Provenance): boolean {
  return source.cause === 'rollback' || isByCommand(source);
}

/**
 * Whether the change is an emergency approval, a rollback or a command. Such a change may end an incident, so it waits
 * for no delay, window, upstream cluster or other roll.
 */
export function isUrgent(source: Provenance): boolean {
  return source.cause === 'emergency' || isExact(source);
}
