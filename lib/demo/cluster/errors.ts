import { qualifiedName, type Resource } from './resources.ts';

type Subject = Pick<Resource, 'group' | 'plural'>;

/** A refusal, worded as the real API server words it. */
export class ApiError extends Error {
  readonly answer: { status: number; body: object };

  constructor(code: number, reason: string, message: string, details?: object) {
    super(message);
    const body = { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', message, reason, details, code };
    this.answer = { status: code, body };
  }
}

export function badRequest(message: string): ApiError {
  return new ApiError(400, 'BadRequest', message);
}

export function notFound(subject: Subject, name: string): ApiError {
  return new ApiError(404, 'NotFound', `${titleOf(subject, name)} not found`, detailsOf(subject, name));
}

export function alreadyExists(subject: Subject, name: string): ApiError {
  return new ApiError(409, 'AlreadyExists', `${titleOf(subject, name)} already exists`, detailsOf(subject, name));
}

export function conflict(subject: Subject, name: string, cause: string): ApiError {
  const message = `Operation cannot be fulfilled on ${titleOf(subject, name)}: ${cause}`;
  return new ApiError(409, 'Conflict', message, detailsOf(subject, name));
}

export function forbidden(subject: Subject, name: string, cause: string): ApiError {
  return new ApiError(403, 'Forbidden', `${titleOf(subject, name)} is forbidden: ${cause}`, detailsOf(subject, name));
}

export function invalid({ kind }: Resource, name: string, cause: string): ApiError {
  return new ApiError(422, 'Invalid', `${kind} "${name}" is invalid: ${cause}`, { name, kind });
}

function titleOf(subject: Subject, name: string): string {
  return name ? `${qualifiedName(subject)} "${name}"` : qualifiedName(subject);
}

function detailsOf({ group, plural }: Subject, name: string): object {
  return { name: name || undefined, group: group || undefined, kind: plural };
}
