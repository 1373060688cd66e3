import { oneLine } from '../../base/text.ts';
import { sentenceCase } from '../cause.ts';
import { withoutUserInfo } from '../image/reference.ts';

const LONGEST_MESSAGE = 1500;

/** One part of a record's message. Views choose among the parts, so that they never have to cut the message up. */
export interface MessagePart {
  /**
   * An `error` part says why the check failed. An `unenforced` part says that a pull of the tag gets past the controls.
   * An `after` part says why the setting `after` may not be enforced. Every other part is a `clause`.
   */
  kind: 'clause' | 'error' | 'unenforced' | 'after';
  /** One or more sentences, without the last full stop. */
  text: string;
}

/** Makes a part of each text that is not empty. */
export function partsOf(texts: (string | null | undefined)[], kind: MessagePart['kind'] = 'clause'): MessagePart[] {
  return texts.flatMap((text) => (text ? { kind, text: text.replace(/\.$/, '') } : []));
}

/**
 * Makes the parts fit to show. Each is put on one line, loses any password in the image's name, and starts with a
 * capital.
 */
export function shownParts(parts: MessagePart[], image: string | null): MessagePart[] {
  return parts.map(({ kind, text }) => ({
    kind,
    text: sentenceCase(oneLine(hideUserInfo(text, image ?? ''), LONGEST_MESSAGE)),
  }));
}

/** Makes each part a sentence. The first part keeps its case, because it may follow a label and start with a name. */
export function joinParts(parts: MessagePart[]): string {
  const texts = parts.map(({ text }, index) => (index === 0 ? text : sentenceCase(text)));
  return `${oneLine(texts.join('. '), LONGEST_MESSAGE)}.`;
}

/** Turns a record's `hold`, such as "it is on hold", into a part that can stand alone. */
export function holdSentence(hold: string): string {
  return sentenceCase(hold.replace(/^it /, 'the catalog '));
}

// The kubelet quotes a reference that it can't parse, password and all.
function hideUserInfo(text: string, image: string): string {
  const shown = withoutUserInfo(image);
  return shown === image ? text : text.replaceAll(image.slice(0, image.length - shown.length + 3), '***');
}
