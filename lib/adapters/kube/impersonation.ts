import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import type { KubeUser } from './kubeconfig.ts';

/**
 * Builds the impersonation headers. Like kubectl's --as, the `as` argument replaces only the kubeconfig's user name.
 */
export function impersonationHeaders(
  user: KubeUser,
  as: string | undefined,
  groups?: string[],
): Record<string, string[]> {
  const name = as || user.as;
  const extra = Object.entries(user['as-user-extra'] ?? {});
  const all: [string, (string | undefined)[] | undefined][] = [
    ['Impersonate-User', [name]],
    ['Impersonate-Uid', [user['as-uid']]],
    ['Impersonate-Group', groups ?? user['as-groups']],
    ...extra.map(([key, values]): [string, string[] | undefined] => [`Impersonate-Extra-${escaped(key)}`, values]),
  ];
  const headers = all
    .map(([header, values = []]) => [header, values.filter((value) => value !== undefined).map(asBytes)] as const)
    .filter(([, values]) => values.length > 0);
  if (name || headers.length === 0) return Object.fromEntries(headers);
  // Without a user to impersonate, requests would use the account's own rights, which may be wider than intended.
  throw new PollerError(
    'no-kubeconfig',
    `The user ${quoted(user.name)} has as-groups, as-uid or as-user-extra but no "as". Set "as" to the user to impersonate.`,
  );
}

/**
 * Percent-encodes a key for a header's name. A name can't hold parentheses, which encodeURIComponent doesn't encode.
 */
function escaped(key: string): string {
  return encodeURIComponent(key).replaceAll('(', '%28').replaceAll(')', '%29');
}

/** The server reads a header as UTF-8, and Node writes it as Latin-1. */
function asBytes(value: string): string {
  return Buffer.from(value).toString('latin1');
}
