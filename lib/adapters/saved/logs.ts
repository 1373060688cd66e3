import { decodeChunks } from '../../base/decode.ts';
import { isNoise, type ReportedLine } from '../../domain/diagnosis/noise.ts';

const NOISE_LINES_A_LOG = 100;
const LINE_LENGTH = 2 ** 16;

/** A must-gather keeps a log in NAMESPACE/pods/POD/CONTAINER/CONTAINER/logs/. */
const OLM_NAMESPACE =
  /(^|\/)(olm|olmv1-system|(openshift-)?operator-lifecycle-manager|openshift-(catalogd|operator-controller))\/pods\//;
const OLM_PROGRAM = /^(olm|catalog-operator|packageserver|registry-server|catalogd|operator-controller)\b/;

/**
 * Whether a log is OLM's, judged by its path. Other programs log the same words as OLM does, and `doctor` doesn't know
 * what they mean there.
 */
export function isOlmLog(path: string): boolean {
  const parts = path.split(/[/\\]/);
  // Look only at the last few parts of the path. The directories above those are the user's own, and may have any name.
  const names = parts.slice(parts.at(-2) === 'logs' && parts.includes('pods') ? -3 : -2);
  return OLM_NAMESPACE.test(parts.join('/')) || names.some((name) => OLM_PROGRAM.test(name));
}

export async function noiseInLog(bytes: AsyncIterable<Buffer>, name: string): Promise<ReportedLine[]> {
  const found: ReportedLine[] = [];
  const scan = (lines: string): void => {
    // Test the whole chunk first. Logs are most of a must-gather, and splitting them all into lines would be most of
    // the work.
    if (!isNoise(lines)) return;
    for (const line of lines
      .split(/\r?\n/)
      .filter(isNoise)
      .slice(0, NOISE_LINES_A_LOG - found.length)) {
      // Copy the line, because a slice would keep its whole chunk in memory.
      found.push({ object: { kind: 'Log', namespace: '', name }, text: Buffer.from(line).toString() });
    }
  };
  let rest = '';
  for await (const chunk of decodeChunks(bytes, { fatal: false })) {
    const text = rest + chunk;
    const end = text.lastIndexOf('\n') + 1;
    scan(text.slice(0, end));
    if (found.length >= NOISE_LINES_A_LOG) return found;
    rest = text.slice(end).slice(-LINE_LENGTH);
  }
  scan(rest);
  return found;
}
