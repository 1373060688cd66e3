import { PollerError } from '../../base/errors.ts';

const SAVE = 'Save the objects with `kubectl get -o yaml`';

/**
 * Throws if the text is the output of `kubectl describe` or a kubectl table. Such output may parse as YAML, and would
 * then seem to hold no objects.
 */
export function refusePrintout(text: string, file: string): void {
  const start = text.slice(0, 4096);
  if (/^ *["']?(apiVersion|kind)["']?:/m.test(start)) return;
  if (/^Name: +\S+\s+(Namespace|Labels): /m.test(start))
    throw new PollerError('invalid-file', `${file} is the output of kubectl describe, which can't be read. ${SAVE}.`);
  if (/^(NAMESPACE|NAME|LAST SEEN) {2,}[A-Z]+/m.test(start))
    throw new PollerError('invalid-file', `${file} is a table from kubectl get, which says too little. ${SAVE}.`);
}

/**
 * Whether text that failed to parse looks like a template. Text with a resourceVersion came from a cluster, so it is
 * not a template, whatever braces it holds.
 */
export function isUnrenderedTemplate(text: string): boolean {
  return /(^|: |- )[ \t]{0,80}\{[{%]-? ?[\w.$/]/m.test(text) && !/\bresourceVersion"?:/.test(text);
}

export function templateError(text: string, file: string): PollerError {
  const message = /\.(Values|Release|Chart)\b|\{\{-? ?(include|template) /.test(text)
    ? `${file} is a Helm template. Render it first, with \`helm template CHART\`, and give the output to -f.`
    : `${file} is a template, with {{ }} in place of values. Render it first, and give the output to -f.`;
  return new PollerError('invalid-file', message);
}
