interface Details {
  /** The same request may succeed later with nothing changed on our side. */
  retryable?: boolean;
  /** The HTTP status, where a server answered. */
  status?: number;
  /** The host at fault. It may be a mirror or a token service, and so not the host that an image names. */
  host?: string | undefined;
  /** The Kubernetes resource that the request was for, in the plural, such as `pods`. */
  resource?: string;
  cause?: unknown;
}

/** A failure that we foresaw. Its message tells a person what happened and what to do, and never holds a secret. */
export class PollerError extends Error {
  override readonly name = 'PollerError';
  readonly code: string;
  readonly retryable: boolean;
  readonly status: number | undefined;
  readonly host: string | undefined;
  readonly resource: string | undefined;

  constructor(code: string, message: string, details: Details = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.retryable = details.retryable ?? false;
    this.status = details.status;
    this.host = details.host;
    this.resource = details.resource;
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is PollerError {
  return error instanceof PollerError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function asPollerError(error: unknown): PollerError {
  if (error instanceof PollerError) return error;
  return new PollerError('internal', `Unexpected failure (${messageOf(error)}). Please report it as a bug.`, {
    cause: error,
  });
}
