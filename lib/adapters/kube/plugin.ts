import pLimit from 'p-limit';
import * as z from 'zod';
import type { Clock } from '../../base/clock.ts';
import { PollerError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { formatDuration, MINUTE, SECOND } from '../../base/time.ts';
import { bearer, type Credentials, fileOrData, isAttended, type LoginOptions } from './credentials.ts';
import type { KubeCluster } from './kubeconfig.ts';
import { type Exec, firstDocument } from './kubeconfig-file.ts';
import { type Ending, runProcess } from './plugin-process.ts';

const PLUGIN_LIMIT = MINUTE;
/** How long a plugin's failure is reused, so that the requests queued behind it don't each prompt or stall again. */
const FAILURE_LIFETIME = 10 * SECOND;

const field = z.string().nullish();
const answer = z.object({
  status: z.object({ token: field, clientCertificateData: field, clientKeyData: field, expirationTimestamp: field }),
});

/** The cluster's plugin config is passed in an environment variable, which can't hold more than this. */
const MOST_CONFIG_CHARACTERS = 131_072;

// These two are global, because the process has one terminal, and clusters that name the same plugin share one login.
const onePromptAtATime = pLimit(1);
const runs = new Map<string, { result: Promise<Credentials>; expiresAt: number }>();

/** Runs an `exec` credential plugin, and caches its credentials until they expire or are refused. */
export function pluginCredentials(
  exec: Exec,
  cluster: KubeCluster,
  clock: Clock,
  options: LoginOptions,
): Promise<Credentials> {
  const info = exec.provideClusterInfo ? clusterInfo(cluster) : undefined;
  const key = JSON.stringify([exec, info]);
  const known = runs.get(key);
  if (known && clock.now() < known.expiresAt) return known.result;

  const mayPrompt = isAttended(options) && exec.interactiveMode !== 'Never';
  const start = (): Promise<Credentials> => ask(exec, info, options);
  const discard = (): void => {
    run.expiresAt = 0;
  };
  const result = (mayPrompt ? onePromptAtATime(start) : start()).then(
    (credentials) => {
      run.expiresAt = credentials.expiresAt ?? Number.POSITIVE_INFINITY;
      return { ...credentials, discard };
    },
    (error) => {
      run.expiresAt = clock.now() + FAILURE_LIFETIME;
      throw error;
    },
  );
  const run = { result, expiresAt: Number.POSITIVE_INFINITY };
  runs.set(key, run);
  return result;
}

/**
 * Refuses a plugin config that is too large. With YAML aliases, a few lines can expand to gigabytes or form a cycle.
 */
function checkSize(pluginConfig: unknown): void {
  const values = [pluginConfig];
  let text = 0;
  for (const value of values) {
    if (typeof value === 'string') text += value.length;
    else if (typeof value === 'object' && value !== null) {
      for (const [key, inner] of Object.entries(value)) {
        values.push(inner);
        if (!Array.isArray(value)) text += key.length;
      }
    }
    // Each value takes at least one more character as JSON.
    if (text + values.length <= MOST_CONFIG_CHARACTERS) continue;
    const message = `The kubeconfig's exec extension expands to over ${MOST_CONFIG_CHARACTERS} characters. Shorten the extension, or the YAML aliases that it uses.`;
    throw new PollerError('no-kubeconfig', message);
  }
}

function clusterInfo(cluster: KubeCluster): object {
  checkSize(cluster.pluginConfig);
  return {
    server: cluster.server,
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify || undefined,
    'certificate-authority-data': fileOrData(cluster.caFile, cluster.caData)?.toString('base64'),
    'proxy-url': cluster.proxyUrl,
    'disable-compression': cluster.disableCompression || undefined,
    config: cluster.pluginConfig ?? null,
  };
}

async function ask(exec: Exec, cluster: object | undefined, options: LoginOptions): Promise<Credentials> {
  const { terminal, pluginLimitMs: limitMs = PLUGIN_LIMIT } = options;
  const failure = (what: string, retryable = false): PollerError =>
    new PollerError('unauthorized', `The credential plugin ${oneLine(exec.command, 200)} ${what}.`, { retryable });
  const interactive = Boolean(terminal?.stdin) && exec.interactiveMode !== 'Never';

  const apiVersion = exec.apiVersion ?? 'client.authentication.k8s.io/v1beta1';
  const ending = await runProcess({
    command: exec.command,
    args: exec.args ?? [],
    env: {
      ...(options.env ?? process.env),
      ...Object.fromEntries(exec.env?.map(({ name, value }) => [name, value ?? '']) ?? []),
      KUBERNETES_EXEC_INFO: JSON.stringify({ kind: 'ExecCredential', apiVersion, spec: { cluster, interactive } }),
    },
    stdin: interactive ? 'inherit' : 'ignore',
    stderr: terminal ? 'inherit' : 'pipe',
    limitMs: isAttended(options) ? undefined : limitMs,
  });

  const said = ending.stderr.trim() && ` (${oneLine(withoutSecrets(ending, exec), 300)})`;
  if (ending.how === 'missing')
    throw failure(
      `was not found. ${oneLine(exec.installHint ?? '').replace(/\.$/, '') || 'Install the plugin, or correct PATH'}`,
    );
  if (ending.how === 'late') {
    const next = 'Log in from a terminal first, or use credentials that need no prompt';
    throw failure(`gave no answer in ${formatDuration(limitMs)}, and was ended${said}. ${next}`, true);
  }
  if (ending.how === 'failed' && exec.interactiveMode === 'Always' && !interactive)
    throw failure(
      `${ending.why}${said}. The plugin needs a terminal (interactiveMode: Always). Log in from a terminal first`,
    );
  if (ending.how === 'failed')
    throw failure(`${ending.why}${said}. Log in again, or run the plugin by hand to see why`);

  const status = statusIn(ending.stdout, exec.keys);
  const advise = (what: string): PollerError => failure(`printed ${what}. Check the kubeconfig's command and args`);
  if (!status) throw advise('no valid JSON with a status');
  const [cert, key] = [status.clientCertificateData, status.clientKeyData].map((pem) =>
    pem ? Buffer.from(pem) : undefined,
  );
  const authorization = bearer(status.token);
  if (!cert !== !key) throw advise('only one of a certificate and its key');
  if (!authorization && !cert) throw advise('neither a token nor a certificate');
  const expiresAt = status.expirationTimestamp ? Date.parse(status.expirationTimestamp) : undefined;
  if (Number.isNaN(expiresAt)) throw advise('an expirationTimestamp that is not a time');
  return { authorization, cert, key, expiresAt };
}

function statusIn(stdout: string, keys: Exec['keys']): z.infer<typeof answer>['status'] | undefined {
  try {
    const output = firstDocument(stdout, 'The output');
    const at = (path: string): unknown =>
      path.match(/[^{}.]+/g)?.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], output);
    const own = keys && {
      status: { token: at(keys.token ?? 'access_token'), expirationTimestamp: at(keys.expiry ?? 'token_expiry') },
    };
    return answer.safeParse(own ?? output).data?.status;
  } catch {
    return undefined;
  }
}

/**
 * Returns the plugin's stderr with secrets masked. A plugin's log may show its token, or a secret from the kubeconfig.
 */
function withoutSecrets({ stdout, stderr }: Ending, { args = [], env = [], keys }: Exec): string {
  const secretName = /secret|password|token|key/i;
  const given = [
    statusIn(stdout, keys)?.token,
    ...env.filter(({ name }) => secretName.test(name)).map(({ value }) => value),
    ...args.map((arg, index) => {
      const [, name = '', value] = /^(-[\w-]+)(?:=(.*))?$/s.exec(arg) ?? [];
      return secretName.test(name) ? (value ?? args[index + 1]) : undefined;
    }),
  ];
  return given
    .reduce<string>((text, secret) => (secret ? text.replaceAll(secret, '…') : text), stderr)
    .replace(/(?<=Bearer )\S+|\beyJ[\w.-]+|[\w+=~-]{40,}/g, '…');
}
