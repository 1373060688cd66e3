import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
// Import the module directly, because the package root would also load every generated API model.
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import type { Cluster, User } from '@kubernetes/client-node/dist/config_types.js';
import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import {
  findEntry,
  type KubeconfigEntry,
  type KubeconfigFile,
  parseKubeconfigFile,
  readKubeconfigFile,
} from './kubeconfig-file.ts';

export interface KubeconfigChoice {
  kubeconfig?: string | undefined;
  context?: string | undefined;
}

/** The client library's `Cluster`, with the kubeconfig fields that the library leaves out. */
export interface KubeCluster extends Cluster {
  disableCompression?: boolean | undefined;
  /** The cluster's `exec` extension, which is passed to a credential plugin. */
  pluginConfig?: unknown;
}

/** A kubeconfig's user, with the field names of the file. Paths have been made absolute. */
export interface KubeUser extends KubeconfigEntry<'user'> {
  name: string;
  /** The kubeconfig that defines this user. */
  file?: Pick<KubeconfigFile, 'origin' | 'path'> | undefined;
}

/** Finds the kubeconfig as kubectl does, except that it never falls back to localhost. */
export function loadKubeconfig(choice: KubeconfigChoice, env: NodeJS.ProcessEnv): KubeConfig {
  const listed = env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  const defaults = listed.length > 0 ? listed : [join(env.HOME ?? homedir(), '.kube', 'config')];
  const paths = choice.kubeconfig ? [choice.kubeconfig] : defaults;
  const files = paths.filter((path) => existsSync(path)).map(readKubeconfigFile);
  if (files.length > 0) return withContext(files, choice.context);

  if (env.KUBERNETES_SERVICE_HOST && !choice.kubeconfig && !choice.context && listed.length === 0) {
    const config = new KubeConfig();
    config.loadFromCluster();
    const { name, authProvider } = config.getCurrentUser() as User;
    return only(config.currentContext, chosenIn(config).cluster, { name, tokenFile: authProvider.config.tokenFile });
  }
  throw new PollerError('no-kubeconfig', `No kubeconfig at ${paths.join(', ')}. Set KUBECONFIG or pass --kubeconfig.`);
}

export function parseKubeconfig(text: string, origin: string, context?: string): KubeConfig {
  return withContext([parseKubeconfigFile(text, origin)], context);
}

export interface TokenLogin {
  server: string;
  token: string;
  /** The cluster's CA certificate, as PEM text or as base64 of that text. */
  certificateAuthority?: string | undefined;
}

export function tokenKubeconfig({ server, token, certificateAuthority: ca }: TokenLogin): KubeConfig {
  const caData = ca?.includes('-----BEGIN') ? Buffer.from(ca).toString('base64') : ca;
  return only('token', { name: 'cluster', server, caData, skipTLSVerify: false }, { name: 'user', token });
}

/** Returns the cluster and the user of a `KubeConfig` that this module built, which has exactly one of each. */
export function chosenIn(config: KubeConfig): { cluster: KubeCluster; user: KubeUser } {
  return { cluster: config.clusters[0] as KubeCluster, user: config.users[0] as KubeUser };
}

/** Resolves a path from a kubeconfig, relative to the folder of that kubeconfig file. */
export function pathIn(file: KubeUser['file'], path: string | undefined): string | undefined {
  return path && resolve(dirname(file?.path ?? '.'), path);
}

function withContext(files: KubeconfigFile[], context: string | undefined): KubeConfig {
  const name = context || files.map(({ outline }) => outline['current-context']).find(Boolean);
  const chosen = name ? findEntry(files, 'context', name)?.entry : undefined;
  if (!name || !chosen) {
    const problem = name ? `has no context ${quoted(name)}` : 'has no current context';
    const names = new Set(files.flatMap(({ outline }) => outline.contexts ?? []).flatMap((entry) => entry?.name ?? []));
    const next = names.size > 0 ? `Pass --context with one of: ${[...names].join(', ')}` : 'Log in to a cluster first';
    throw new PollerError('no-kubeconfig', `The kubeconfig ${problem}. ${next}.`);
  }
  const cluster = clusterOf(files, chosen.cluster);
  const user = userOf(files, chosen.user);
  if (!/^[^/]+:\d+\/?$|^[\w.-]+\/?$/.test(cluster.server)) return only(name, cluster, user);
  // kubectl uses plain HTTP for a server that has no scheme, and sends that server no credentials.
  const impersonation = Object.fromEntries(Object.entries(user).filter(([key]) => /^as(-|$)/.test(key)));
  return only(name, { ...cluster, server: `http://${cluster.server}` }, { ...impersonation, name: user.name });
}

function clusterOf(files: KubeconfigFile[], name = ''): KubeCluster {
  const { entry = {}, file } = findEntry(files, 'cluster', name) ?? {};
  return {
    name,
    server: entry.server ?? '',
    caFile: pathIn(file, entry['certificate-authority']),
    caData: entry['certificate-authority-data'],
    skipTLSVerify: entry['insecure-skip-tls-verify'] ?? false,
    tlsServerName: entry['tls-server-name'],
    proxyUrl: entry['proxy-url'],
    disableCompression: entry['disable-compression'],
    pluginConfig: entry.extensions?.find((one) => one.name === 'client.authentication.k8s.io/exec')?.extension,
  };
}

function userOf(files: KubeconfigFile[], name = ''): KubeUser {
  const { entry = {}, file } = findEntry(files, 'user', name) ?? {};
  const { exec } = entry;
  // A bare name is looked up in PATH.
  const command = exec && basename(exec.command) !== exec.command && pathIn(file, exec.command);
  return {
    ...entry,
    name,
    file: file && { origin: file.origin, path: file.path },
    tokenFile: pathIn(file, entry.tokenFile),
    'client-certificate': pathIn(file, entry['client-certificate']),
    'client-key': pathIn(file, entry['client-key']),
    exec: command ? { ...exec, command } : exec,
  };
}

function only(context: string, cluster: KubeCluster, user: KubeUser): KubeConfig {
  if (!/^https?:\/\//i.test(cluster.server) || !URL.canParse(cluster.server)) {
    throw new PollerError(
      'no-kubeconfig',
      `The context ${quoted(context)} has no server URL that starts with https://. Correct the kubeconfig.`,
    );
  }
  const config = new KubeConfig();
  config.loadFromOptions({
    clusters: [cluster],
    users: [user],
    contexts: [{ name: context, cluster: cluster.name, user: user.name }],
    currentContext: context,
  });
  return config;
}
