import { parseConfig } from '../../lib/config/load.ts';
import { PollerError } from '../../lib/errors.ts';
import { parseImageID } from '../../lib/image/image-id.ts';
import { parseReference } from '../../lib/image/reference.ts';
import { preferredChallenge } from '../../lib/registry/challenge.ts';
import { matchLikeContainers, matchLikeKubelet, parseDockerConfig } from '../../lib/registry/docker-config.ts';
import { digestedBytes, parseManifest } from '../../lib/registry/manifest.ts';
import { proxyFor } from '../../lib/registry/proxy.ts';
import { decodeText } from '../../lib/text/decode.ts';
import { parseDuration } from '../../lib/time/duration.ts';
import { retryDelay } from '../../lib/time/retry-after.ts';

const image = parseReference('registry.test:5000/team/catalog:latest');

/** Each parser as its caller uses it, from text. */
export const PARSERS = {
  challenge: preferredChallenge,
  'auth file': (text) => matchLikeKubelet(parseDockerConfig(text, 'the file'), image),
  'legacy auth file': (text) => matchLikeKubelet(parseDockerConfig(text, 'the file', true), image),
  'local auth file': (text) => matchLikeContainers(parseDockerConfig(text, 'the file'), image),
  HTTPS_PROXY: (https) => proxyFor(new URL('https://registry.test'), { https, http: '', noProxy: '' }),
  NO_PROXY: (noProxy) =>
    ['https://registry.test', 'https://192.0.2.1', 'https://[2001:db8::1]'].map((url) =>
      proxyFor(new URL(url), { https: 'proxy.test', http: '', noProxy }),
    ),
  duration: parseDuration,
  'Retry-After': (text) => retryDelay(0, text, 0),
  manifest: (text) => parseManifest(digestedBytes(Buffer.from(text)), 'the manifest'),
  'config file': (text) => parseConfig(decodeText(Buffer.from(text)), 'the file'),
  reference: parseReference,
  imageID: parseImageID,
};

/** `{ value }`, or `{ error }` with a typed error. Any other error is thrown on. */
export function outcomeOf(parser, text) {
  try {
    return { value: PARSERS[parser](text) };
  } catch (error) {
    if (error instanceof PollerError) return { error };
    throw error;
  }
}
