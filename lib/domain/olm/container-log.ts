// Finds the cause of a crash in a termination message. That message is usually the tail of the container's log, and may
// begin in the middle of a line.
import * as z from 'zod';
import { readJson } from '../../base/json.ts';

interface Line {
  kind: 'panic' | 'fatal' | 'error' | 'chatter' | 'stack' | 'usage' | 'plain';
  text: string;
}

const jsonEntry = z.object({
  level: z.string(),
  msg: z.string().optional(),
  message: z.string().optional(),
  error: z.string().optional().catch(undefined),
});

/** The most characters that are read. The kubelet keeps a quarter of this, so only a hand-made file has more. */
const LONGEST = 16_384;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour starts with an escape
const COLOUR = /\u001b\[[\d;]{0,20}m/g;
const FIELD = /(?:^| )([\w.-]+)=("(?:[^"\\]|\\.)*"?|\S*)/g;
/**
 * The log formats of logrus on a terminal, klog, and zap's console. Each pattern captures the level and then the
 * message.
 */
const PREFIXED = [
  /^(PANI|FATA|ERRO|WARN|INFO|DEBU|TRAC)\[[^\]]{1,40}\] (.*)/,
  /^([FEWI])\d{4} [\d:.]+ +\d+ \S+\] (.*)/,
  /^\d\S*\t(PANIC|FATAL|ERROR|WARN|INFO|DEBUG)\t(.*)/,
];
const FRAME = /^\s+\S+\.(go|s):\d+/;
const AROUND_STACK = /^(goroutine \d+ |\[signal |runtime stack:|exit status \d+$|panic: \(\*logrus\.Entry\))/;
const USAGE = /^(Usage:|(Global )?Flags:$|Run '.* --help' for usage)|^\s+(-\w, )?--\w/;
/** opm logs these warnings whenever it starts as a user other than root, and then carries on. */
const HARMLESS = /unable to (set termination log path|write default nsswitch config)/;

/** Returns the line of a log that says why the container ended. Text in no known format is kept whole. */
export function tellingLine(log: string): string {
  const lines = linesOf(withoutHarmless(log.slice(-LONGEST)));
  const last = (kind: Line['kind']): Line | undefined => lines.findLast((line) => line.kind === kind);
  const fatal = lines.find(({ kind }) => kind === 'panic') ?? last('fatal');
  if (fatal) return fatal.text;

  const end = lines.findLast(({ kind }) => kind !== 'stack' && kind !== 'usage');
  if (end?.kind === 'error') return end.text;
  if (lines.at(-1)?.kind === 'stack') return 'its log ends in a stack trace';
  if (!end) return lines.length > 0 ? 'its log ends in usage text' : '';
  if (end.kind === 'plain') return end.text;
  const earlier = last('error') ?? last('plain');
  return earlier ? `earlier in its log: ${earlier.text}` : `its log ends with: ${end.text}`;
}

/**
 * Removes opm's harmless start-up warnings. Their "permission denied" would mislead both a person and a `doctor` rule.
 */
export function withoutHarmless(log: string): string {
  return log
    .split('\n')
    .filter((line) => !(HARMLESS.test(line) && /warn/i.test(line)))
    .join('\n');
}

function linesOf(log: string): Line[] {
  const texts = log
    .replace(COLOUR, '')
    .split(/\r?\n/)
    .filter((text) => text.trim());
  const lines: Line[] = [];
  let runsOn = false;
  for (const [index, text] of texts.entries()) {
    const entry = entryIn(text);
    const line = entry ?? bare(text, texts[index + 1] ?? '');
    const before = lines.at(-1);
    if (line.kind === 'plain' && before?.kind === 'usage') continue;
    if (line.kind === 'plain' && before && runsOn) before.text += ` ${line.text}`;
    else {
      lines.push(line);
      // Text that no logger wrote may continue on the next line. A logger keeps each message to one line.
      runsOn = !entry && line.kind !== 'stack';
    }
  }
  // Drop the first line if it looks like the remainder of a line that was cut off.
  const [first, second] = lines;
  const cut = first?.kind === 'plain' && (second?.kind === 'usage' || (second && /\w="/.test(first.text)));
  return cut && !/error|fail|invalid|denied/i.test(first.text) ? lines.slice(1) : lines;
}

function bare(text: string, next: string): Line {
  const line = (kind: Line['kind'], words = text): Line => ({ kind, text: words.trim() });
  if (AROUND_STACK.test(text) || FRAME.test(text)) return line('stack');
  if (/^(panic|fatal error): /.test(text)) return line('panic');
  if (text.startsWith('Error: ')) return line('fatal', text.slice('Error: '.length));
  if (FRAME.test(next)) return line('stack');
  return line(USAGE.test(text) ? 'usage' : 'plain');
}

/** Parses a line in a known logger's format. Returns undefined for any other line. */
function entryIn(text: string): Line | undefined {
  const entry = (level: string, ...words: (string | undefined)[]): Line => ({
    kind: /^(f|pani|dpanic)/i.test(level) ? 'fatal' : /^e/i.test(level) ? 'error' : 'chatter',
    text: (words.filter(Boolean).join(': ') || text).trim(),
  });
  const json = text.startsWith('{') ? readJson(jsonEntry, text) : undefined;
  if (json) return entry(json.level, json.msg ?? json.message, json.error);
  for (const pattern of PREFIXED) {
    const [, level, words] = pattern.exec(text) ?? [];
    if (level) return entry(level, words);
  }
  if (!/^(time|ts|level)=/.test(text)) return undefined;
  const fields = new Map([...text.matchAll(FIELD)].map(([, key, value = '']) => [key, unquoted(value)]));
  const level = fields.get('level');
  return level ? entry(level, fields.get('msg'), fields.get('error') ?? fields.get('err')) : undefined;
}

/** Removes Go's quoting, which is close enough to JSON's for the JSON parser to be tried first. */
function unquoted(value: string): string {
  if (!value.startsWith('"')) return value;
  return (readJson(z.string(), value) ?? value.replace(/^"|"$/g, '')).replace(/\s+/g, ' ');
}
