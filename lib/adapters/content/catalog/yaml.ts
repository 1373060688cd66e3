import { FAILSAFE_SCHEMA, loadAll, Type, YAMLException } from 'js-yaml';
import { YamlMeter } from './yaml-meter.ts';

// These patterns read plain scalars as the catalog server's YAML 1.1 library does: `on` is true, `4.10` is a number,
// and times stay text.
const NULL = /^(~|null|Null|NULL|)$/;
const TRUE = /^([yY]|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^([nN]|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INTEGER = /^[-+]?(0[xX][\da-fA-F]+|0[oO][0-7]+|0[bB][01]+|\d+)$/;
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

function numberOf(text: string): number {
  const digits = text.replace(/^[-+]|_/g, '');
  return (text.startsWith('-') ? -1 : 1) * Number(/^0[0-7]+$/.test(digits) ? `0o${digits}` : digits);
}

// Every plain scalar is tested against each type, so the cheapest tests come first.
const isShort = (text: string): boolean => text.length <= 5;

const isNumber = (pattern: RegExp) => (text: string) =>
  text < ':' && /^[-+.\d]/.test(text) && pattern.test(text.replaceAll('_', '')) && Number.isFinite(numberOf(text));

const scalar = (tag: string, resolve: (text: string) => boolean, construct: (text: string) => unknown): Type =>
  new Type(`tag:yaml.org,2002:${tag}`, { kind: 'scalar', resolve: (text) => resolve(text ?? ''), construct });

const SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [
    scalar(
      'not-finite',
      (text) => isShort(text) && NOT_FINITE.test(text),
      () => {
        throw new YAMLException('.inf and .nan have no JSON form unless quoted');
      },
    ),
    scalar(
      'null',
      (text) => isShort(text) && NULL.test(text),
      () => null,
    ),
    scalar(
      'bool',
      (text) => isShort(text) && (TRUE.test(text) || FALSE.test(text)),
      (text) => TRUE.test(text),
    ),
    scalar('int', isNumber(INTEGER), numberOf),
    scalar('float', isNumber(FLOAT), numberOf),
    scalar(
      'merge',
      (text) => text === '<<',
      (text) => text,
    ),
  ],
  explicit: [
    scalar(
      'binary',
      () => true,
      (text) => Buffer.from(text ?? '', 'base64').toString(),
    ),
    // The server ignores tags that it doesn't know.
    ...(['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true })),
  ],
});

/**
 * Parses the first document, or returns null if there is none. As on the catalog server, a repeated key takes its last
 * value.
 */
export function parseYaml(text: string, meter = new YamlMeter()): unknown {
  return parseEveryYaml(text, meter)[0] ?? null;
}

export function parseEveryYaml(text: string, meter = new YamlMeter()): unknown[] {
  return loadAll(text, undefined, { schema: SCHEMA, json: true, listener: meter.listenerFor(text) });
}
