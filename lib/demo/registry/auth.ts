import type { Answer, RawRequest } from '../loopback.ts';

export interface RegistryAuth {
  scheme: 'basic' | 'bearer';
  /** User names to passwords. */
  users: Record<string, string>;
  /** Lets anyone pull. With `bearer` they still need a token, as on Docker Hub. */
  anonymous?: boolean;
}

export interface Credential {
  username: string;
  password: string;
}

export function registryError(status: number, code: string, message: string, headers?: Answer['headers']): Answer {
  return { status, headers, body: { errors: [{ code, message }] } };
}

export function isValid(auth: RegistryAuth, credential: Credential | undefined): boolean {
  return credential !== undefined && auth.users[credential.username] === credential.password;
}

/** Checks requests, and issues tokens that are good for the repositories in their scope. */
export class Gatekeeper {
  readonly #tokens = new Map<string, { user: string | null; scopes: string[] }>();
  #issued = 0;

  /** The user that a request claims to be, rightly or not. */
  userOf(request: RawRequest): string | null {
    return basicOf(request)?.username ?? this.#tokens.get(tokenOf(request))?.user ?? null;
  }

  issueToken(auth: RegistryAuth, request: RawRequest): Answer {
    const credential = basicOf(request);
    if (credential ? !isValid(auth, credential) : !auth.anonymous) {
      return registryError(401, 'UNAUTHORIZED', 'incorrect username or password');
    }
    const token = `token-${++this.#issued}`;
    this.#tokens.set(token, { user: credential?.username ?? null, scopes: request.url.searchParams.getAll('scope') });
    return { status: 200, body: { token, expires_in: 300 } };
  }

  revokeTokens(): void {
    this.#tokens.clear();
  }

  /**
   * Returns the 401 answer for a request that lacks valid credentials. A push uses Basic authentication under either
   * scheme.
   */
  challenge(auth: RegistryAuth, request: RawRequest, repository: string | undefined): Answer | undefined {
    const pulling = request.method === 'GET' || request.method === 'HEAD';
    const refuse = (challenge: string): Answer =>
      registryError(401, 'UNAUTHORIZED', 'authentication required', { 'www-authenticate': challenge });
    if (auth.scheme === 'basic' || !pulling) {
      return isValid(auth, basicOf(request)) || (pulling && auth.anonymous)
        ? undefined
        : refuse('Basic realm="embedded"');
    }
    const scope = `repository:${repository}:pull`;
    const scopes = this.#tokens.get(tokenOf(request))?.scopes;
    if (scopes && (!repository || scopes.some((granted) => granted.startsWith(scope)))) return undefined;
    return refuse(
      `Bearer realm="${request.url.origin}/token",service="embedded"${repository ? `,scope="${scope}"` : ''}`,
    );
  }
}

export function decodeCredential(base64: string): Credential {
  const [username = '', ...password] = Buffer.from(base64, 'base64').toString().split(':');
  return { username, password: password.join(':') };
}

function basicOf({ headers }: RawRequest): Credential | undefined {
  return headers.authorization?.startsWith('Basic ') ? decodeCredential(headers.authorization.slice(6)) : undefined;
}

function tokenOf({ headers }: RawRequest): string {
  return headers.authorization?.startsWith('Bearer ') ? headers.authorization.slice(7) : '';
}
