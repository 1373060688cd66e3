import { textOf } from '../../base/decode.ts';
import { readJson } from '../../base/json.ts';
import { formatHint, type Hint } from '../../domain/image/hint.ts';
import {
  bearerToken,
  type GoogleIdentity,
  googleTokenProblem,
  holdsSecret,
  signatureCheck,
  type TokenSources,
} from './authenticate.ts';
import { cleanHints } from './hints.ts';
import type { HookHead, HookRequest, Sender } from './sender.ts';
import { acr } from './senders/acr.ts';
import { distribution } from './senders/distribution.ts';
import { dockerhub } from './senders/dockerhub.ts';
import { generic } from './senders/generic.ts';
import { github } from './senders/github.ts';
import { google } from './senders/google.ts';
import { harbor } from './senders/harbor.ts';
import { jfrog } from './senders/jfrog.ts';
import { nexus } from './senders/nexus.ts';
import { quay } from './senders/quay.ts';

interface HookAuth {
  secret: string | undefined;
  google?: GoogleIdentity | undefined;
}

export interface HookResult {
  status: number;
  body: { images: string[] } | { error: string };
  hints: Hint[];
}

export const MAX_BODY_BYTES = 1024 * 1024;

const BY_NAME = new Map<string, Sender>(
  Object.entries({ distribution, quay, harbor, dockerhub, github, acr, google, jfrog, nexus, generic }),
);

export const SENDERS: readonly string[] = [...BY_NAME.keys()];

export const TOO_LARGE = hookRefusal(413, 'The body is over 1 MiB. Send one event in each request.');

/** A request whose headers are acceptable, so that its body may be read. */
export interface Admitted {
  /** False if the sender is not yet authenticated, and the body's signature must do that. */
  proven: boolean;
  receive(body: Buffer): HookResult;
}

/** Answers one `POST /hooks/<sender>`. No error repeats anything from the request. */
export async function receiveHook(
  request: HookRequest,
  auth: HookAuth,
  sources: TokenSources = {},
): Promise<HookResult> {
  const admitted = await admitHook(request, request.body.length, auth, sources);
  return 'status' in admitted ? admitted : admitted.receive(request.body);
}

/** Decides all that can be decided before the body is read. `size` is the body's length as the sender declares it. */
export async function admitHook(
  head: HookHead,
  size: number,
  auth: HookAuth,
  sources: TokenSources = {},
): Promise<HookResult | Admitted> {
  // A secret made from a file often ends in a newline, which no header can carry.
  const secret = auth.secret?.trim();
  if (!secret) return hookRefusal(404, 'Hooks are off. Set a webhook secret to turn them on.');
  const sender = BY_NAME.get(head.sender);
  if (!sender) return hookRefusal(404, `Unknown sender. Post to /hooks/ and one of: ${SENDERS.join(', ')}.`);
  if (size > MAX_BODY_BYTES) return TOO_LARGE;

  const receive = (body: Buffer): HookResult => readEvent(head.sender, sender, body);
  if (sender === google && auth.google) {
    const problem = await googleTokenProblem(bearerToken(head), auth.google, sources);
    return problem ? hookRefusal(401, problem) : { proven: true, receive };
  }
  if (holdsSecret(head, sender, secret)) return { proven: true, receive };
  const signing = sender.signature ? `, or sign the body with it in ${sender.signature.header}` : '';
  const unproven = hookRefusal(
    401,
    `The secret is missing or wrong. Send it as Authorization or as ?token=${signing}.`,
  );
  const isSigned = signatureCheck(head, sender, secret);
  return isSigned ? { proven: false, receive: (body) => (isSigned(body) ? receive(body) : unproven) } : unproven;
}

function readEvent(name: string, sender: Sender, body: Buffer): HookResult {
  const text = textOf(body);
  if (text === undefined) return hookRefusal(400, 'The body is not valid text. Send it as UTF-8.');
  const pushes = readJson(sender.event, sender.unwrap?.(text) ?? text);
  if (!pushes) return hookRefusal(400, `The body is not a JSON event for /hooks/${name}. Send ${sender.expects}.`);
  const hints = cleanHints(pushes);
  return { status: 202, body: { images: hints.map(formatHint) }, hints };
}

export function hookRefusal(status: number, error: string): HookResult {
  return { status, body: { error }, hints: [] };
}
