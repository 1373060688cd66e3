import { readFileSync } from 'node:fs';
import { unescape as percentDecoded } from 'node:querystring';
import type { Clock } from '../../base/clock.ts';
import { decodeText } from '../../base/decode.ts';
import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { SECOND } from '../../base/time.ts';
import { basic, bearer, type Credentials, fileOrData, type LoginOptions } from './credentials.ts';
import type { KubeCluster, KubeUser } from './kubeconfig.ts';
import type { Exec } from './kubeconfig-file.ts';

/** Chooses credentials in kubectl's order. Those written in the kubeconfig win over a plugin or an auth provider. */
export async function credentialsOf(
  cluster: KubeCluster,
  user: KubeUser,
  clock: Clock,
  options: LoginOptions,
): Promise<Credentials> {
  const cert = fileOrData(user['client-certificate'], user['client-certificate-data']);
  const key = cert && fileOrData(user['client-key'], user['client-key-data']);
  if (cert && !key) throw new Error('the client certificate has no client-key');
  const { username, password } = new URL(cluster.server);
  const authorization =
    basic(percentDecoded(username), percentDecoded(password)) ??
    bearer(tokenOf(user)) ??
    basic(user.username, user.password);
  if (authorization) return { authorization, cert, key };

  const run = async (exec: Exec): Promise<Credentials> =>
    (await import('./plugin.ts')).pluginCredentials(exec, cluster, clock, options);
  if (user.exec && !cert) return run(user.exec);
  const { name: provider, config = {} } = user['auth-provider'] ?? {};
  if (provider === 'oidc') return { cert, key, ...(await (await import('./oidc.ts')).oidcLogin(user, clock, options)) };

  // kubectl no longer supports the remaining forms, or never did, but @kubernetes/client-node accepts them.
  const tokenFile = user['token-file'] ?? config.tokenFile;
  if (tokenFile) return { cert, key, authorization: bearer(tokenOf({ tokenFile })) };
  if (config.exec) return { cert, key, ...(await run(config.exec)) };
  const expiresAt = config.expiry ? Date.parse(config.expiry) : Number(config['expires-on']) * SECOND;
  const stored = !(expiresAt <= clock.now()) && bearer(config['access-token']);
  if (stored) return { cert, key, authorization: stored };
  const command = config['cmd-path'];
  if (command) {
    const keys = { token: config['token-key'], expiry: config['expiry-key'] };
    return run({ command, args: config['cmd-args']?.match(/\S+/g) ?? [], keys });
  }
  if (provider && !cert) {
    throw new PollerError(
      'no-kubeconfig',
      `The auth-provider ${quoted(provider)} has no token that is still valid. Use a credential plugin, such as gke-gcloud-auth-plugin or kubelogin.`,
    );
  }
  return { cert, key };
}

function tokenOf({ token, tokenFile }: Pick<KubeUser, 'token' | 'tokenFile'>): string | undefined {
  if (!tokenFile) return token;
  try {
    const stored = decodeText(readFileSync(tokenFile), tokenFile).trim();
    if (!stored) throw new Error(`${tokenFile} is empty`);
    return stored;
  } catch (error) {
    if (token) return token;
    throw error;
  }
}
