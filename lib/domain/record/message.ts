import { capitalised, oneLine } from '../../base/text.ts';
import { withoutUserInfo } from '../image/reference.ts';

const LONGEST_MESSAGE = 1500;

/** One part of a record's message. Views choose among the parts, so that they never have to cut the message up. */
export interface MessagePart {
  /**
   * An `error` is a sentence, and the others are clauses. `unenforced` says that a pull of the tag passes the controls,
   * and `after` says why that setting may not be enforced.
   */
  kind: 'clause' | 'error' | 'unenforced' | 'after';
  /** Has no full stop. */
  text: string;
}

/** Makes a part of each text that is not empty. */
export function partsOf(texts: (string | null | undefined)[], kind: MessagePart['kind'] = 'clause'): MessagePart[] {
  return texts.flatMap((text) => (text ? { kind, text: text.replace(/\.$/, '') } : []));
}

/** The parts as they may be shown: on one line, without the image's password, and starting with a capital. */
export function shownParts(parts: MessagePart[], image: string | null): MessagePart[] {
  return parts.map(({ kind, text }, index) => {
    const safe = oneLine(hideUserInfo(text, image ?? ''), LONGEST_MESSAGE);
    return { kind, text: index === 0 ? capitalised(safe) : safe };
  });
}

export function joinParts(parts: MessagePart[]): string {
  const texts = parts.map(({ kind, text }, index) => (index === 0 ? text : `${kind === 'error' ? '.' : ';'} ${text}`));
  return `${oneLine(texts.join(''), LONGEST_MESSAGE)}.`;
}

// The kubelet quotes a reference that it can't parse, password and all.
function hideUserInfo(text: string, image: string): string {
  const shown = withoutUserInfo(image);
  return shown === image ? text : text.replaceAll(image.slice(0, image.length - shown.length + 3), '***');
}
