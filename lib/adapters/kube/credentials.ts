import { readFileSync } from 'node:fs';

export interface LoginOptions {
  /** The user to impersonate, in place of the kubeconfig's `as`. */
  as?: string | undefined;
  /** The groups to impersonate, in place of the kubeconfig's `as-groups`. */
  asGroups?: string[] | undefined;
  /** The environment of a credential plugin. The default is this process's environment. */
  env?: NodeJS.ProcessEnv | undefined;
  /** Set if a credential plugin may write to this process's stderr. The fields say which streams are a terminal. */
  terminal?: { stdin: boolean; stderr: boolean } | undefined;
  /** The time limit of a credential plugin when there is no terminal. */
  pluginLimitMs?: number | undefined;
  warn?: ((message: string) => void) | undefined;
}

export interface Credentials {
  authorization?: string | undefined;
  /** The client certificate and its key, both in PEM format. */
  cert?: Buffer | undefined;
  key?: Buffer | undefined;
  expiresAt?: number | undefined;
  /** Called on a 401, so that these credentials aren't used again. */
  discard?: (() => void) | undefined;
}

/** Whether a person may be answering a plugin's prompt. If so, the login has no time limit. */
export function isAttended({ terminal }: LoginOptions): boolean {
  return Boolean(terminal?.stdin || terminal?.stderr);
}

export function fileOrData(path: string | undefined, base64: string | undefined): Buffer | undefined {
  if (base64) return Buffer.from(base64, 'base64');
  return path ? readFileSync(path) : undefined;
}

export function bearer(token: string | null | undefined): string | undefined {
  return token?.trim() ? `Bearer ${token.trim()}` : undefined;
}

export function basic(username = '', password = ''): string | undefined {
  return username ? `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}` : undefined;
}
