import axios, { type AxiosRequestConfig } from 'axios';
import pLimit, { type LimitFunction } from 'p-limit';
import * as z from 'zod';
import type { Clock } from '../../base/clock.ts';
import { messageOf, PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { oneLine, quoted } from '../../base/text.ts';
import { SECOND } from '../../base/time.ts';
import { USER_AGENT } from '../../base/version.ts';
import { proxyFor, proxyFromEnvironment } from '../registry/proxy.ts';
import { agentFor } from './agent.ts';
import { basic, bearer, type Credentials, fileOrData, type LoginOptions } from './credentials.ts';
import { type KubeUser, pathIn } from './kubeconfig.ts';
import { findEntry, readKubeconfigFile } from './kubeconfig-file.ts';
import { writeBack } from './write-back.ts';

/** A token counts as expired this early, as it does for kubectl. */
const MARGIN = 10 * SECOND;

type Settings = Record<string, string | undefined>;

const claims = z.object({ exp: z.coerce.number() });
const discovery = z.object({ token_endpoint: z.url({ protocol: /^https?$/ }) });
const grant = z.object({ id_token: z.string().min(1), refresh_token: z.string().nullish() });
// Only the error code is read, because the error's description may quote the token.
const refusal = z.object({ error: z.string().regex(/^[a-z_]{1,40}$/) });

interface Session {
  /** A refresh token may be valid only once, so clusters that share a user log in one at a time. */
  inTurn: LimitFunction;
  /**
   * The latest refreshed tokens, in case they can't be written back. `over` is the stored settings that they replace.
   */
  unsaved?: { over: string; tokens: Settings };
}
const sessions = new Map<string, Session>();

/** kubectl's `oidc` auth provider: the stored ID token, refreshed once it has expired. */
export function oidcLogin(user: KubeUser, clock: Clock, options: LoginOptions): Promise<Credentials> {
  const key = JSON.stringify([user.file, user.name]);
  const session: Session = sessions.get(key) ?? { inTurn: pLimit(1) };
  sessions.set(key, session);
  return session.inTurn(async () => {
    const path = user.file?.path;
    // Read the file again, because kubectl may have used up the refresh token that we read at the start.
    const latest = path ? findEntry([readKubeconfigFile(path)], 'user', user.name)?.entry : undefined;
    const stored: Settings = (latest ?? user)['auth-provider']?.config ?? {};
    const over = JSON.stringify(stored);
    const settings = { ...stored, ...(session.unsaved?.over === over && session.unsaved.tokens) };
    if (clock.now() < expiryOf(settings)) return credentialsIn(settings);

    const tokens = await refresh(user, settings, options.env ?? process.env);
    session.unsaved = { over, tokens };
    try {
      if (path) await writeBack(path, user.name, tokens, clock);
    } catch (error) {
      options.warn?.(`Can't save the refreshed OIDC tokens (${messageOf(error)}). You may have to log in again.`);
    }
    return credentialsIn(tokens);
  });
}

function credentialsIn(settings: Settings): Credentials {
  return { authorization: bearer(settings['id-token']), expiresAt: expiryOf(settings) };
}

function expiryOf(settings: Settings): number {
  const payload = Buffer.from(settings['id-token']?.split('.')[1] ?? '', 'base64url');
  return (readJson(claims, payload)?.exp ?? 0) * SECOND - MARGIN;
}

// The openid-client library is not used, because it refuses issuers and tokens that kubectl accepts. Validating the
// token is the API server's job.
async function refresh(user: KubeUser, settings: Settings, env: NodeJS.ProcessEnv): Promise<Settings> {
  const failure = (why: string, next = 'Log in again', retryable = false): PollerError =>
    new PollerError(
      'unauthorized',
      `Can't refresh the OIDC token of the user ${quoted(user.name)} (${why}). ${next}.`,
      {
        retryable,
      },
    );
  const { 'idp-issuer-url': issuer, 'client-id': id, 'client-secret': secret, 'refresh-token': token } = settings;
  if (!token) throw failure('the token has expired, and there is no refresh-token');
  if (!id || !issuer || !URL.canParse(issuer))
    throw failure('the auth-provider needs a client-id and an idp-issuer-url');

  const caFile = pathIn(user.file, settings['idp-certificate-authority']);
  const pems = { ca: fileOrData(caFile, settings['idp-certificate-authority-data']), cert: undefined, key: undefined };
  const request = async (url: string, config: AxiosRequestConfig) => {
    const proxyUrl = proxyFor(new URL(url), proxyFromEnvironment(env))?.href;
    const agent = await agentFor({ name: 'issuer', server: url, skipTLSVerify: false, proxyUrl }, pems);
    return axios
      .request<Buffer>({
        ...config,
        url,
        headers: { ...config.headers, Accept: 'application/json', 'User-Agent': USER_AGENT },
        [url.startsWith('http:') ? 'httpAgent' : 'httpsAgent']: agent,
        proxy: false,
        maxContentLength: 1024 * 1024,
        responseType: 'arraybuffer',
        validateStatus: null,
        signal: AbortSignal.timeout(15 * SECOND),
      })
      .catch((error) => {
        const why = axios.isCancel(error) ? 'no answer in time' : oneLine(messageOf(error), 200);
        throw failure(`${new URL(url).host}: ${why}`, 'Check the network path and idp-certificate-authority', true);
      })
      .finally(() => agent.destroy());
  };

  const found = await request(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`, {});
  const endpoint = readJson(discovery, found.data)?.token_endpoint;
  if (!endpoint)
    throw failure(
      `the issuer answered ${found.status}, with no token_endpoint`,
      'Check idp-issuer-url',
      found.status >= 500,
    );

  const post = (fields: Record<string, string>, headers = {}) => {
    const data = new URLSearchParams({ grant_type: 'refresh_token', refresh_token: token, ...fields });
    return request(endpoint, { method: 'POST', data, headers, maxRedirects: 0 });
  };
  // Providers take the client's name in a header or in the form, and kubectl tries them in this order.
  let answer = await post({}, { Authorization: basic(encodeURIComponent(id), encodeURIComponent(secret ?? '')) });
  if (answer.status >= 300) answer = await post({ client_id: id, ...(secret && { client_secret: secret }) });
  const granted = readJson(grant, answer.data);
  if (granted) return { 'id-token': granted.id_token, 'refresh-token': granted.refresh_token || token };
  const said = readJson(refusal, answer.data)?.error ?? 'with no id_token';
  throw failure(`the issuer answered ${answer.status} ${said}`, undefined, answer.status >= 500);
}
