import * as z from 'zod';
import { upgradeEvidence } from '../evidence/upgrade.ts';

/** The commands that may change a catalog's image. */
export const IMAGE_COMMANDS = ['lock', 'unlock', 'pin', 'unpin'] as const;

/** Why a digest came to serve, and who wanted that. */
export const provenance = z.strictObject({
  /**
   * - `roll`: the poller followed the tag. `approval`, `emergency`: it followed `approve`, or `approve --now`.
   * - `rollback`: new content failed, and the poller went back.
   * - `lock`, `unlock`, `pin`, `unpin`: that command, or for `pin` its annotation.
   * - `first-seen`: the digest served already when the record began.
   * - `spec-edit`: another writer changed the spec. `external`: a restart or OLM's own poll pulled the tag.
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
  /** With `after`: what allowed each upgrade that the digest brings. */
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

/** A command, a pin and a rollback name their image outright, so they need no comparison with the tag. */
export function isExact(source: Provenance): boolean {
  return source.cause === 'rollback' || isByCommand(source);
}

/** These end an incident, so they wait for no delay, window, upstream cluster or other roll. */
export function isUrgent(source: Provenance): boolean {
  return source.cause === 'emergency' || isExact(source);
}
