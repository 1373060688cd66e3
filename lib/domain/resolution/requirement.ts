import { isRecord } from '../../base/json.ts';
import { oneLine, quoted } from '../../base/text.ts';
import { apiOf, fieldOf, textField } from '../catalog/traits.ts';
import { parseRange, parseVersion } from '../catalog/version.ts';
import { compileRule } from './cel.ts';
import { type Effort, Undecided } from './effort.ts';
import type { Offer } from './offer.ts';

/**
 * A condition that at least one operator in the namespace must meet. Even `all` and `not` are about a single operator.
 */
export interface Requirement {
  /** Equal for equal requirements. */
  key: string;
  text: string;
  /** Set if only this package, or a provider of this API, can meet it. */
  package?: string | undefined;
  api?: string | undefined;
  test(offer: Offer, effort: Effort): boolean;
}

/** A requirement that OLM can't parse. OLM then resolves nothing in any namespace that could come to use the bundle. */
export interface Malformed {
  fault: string;
  /** True if our CEL library found the fault. OLM uses another library, which may accept the rule. */
  unsure?: boolean;
}

type Condition = Omit<Requirement, 'key'>;

class Fault extends Error {}

const CONSTRAINT_BYTES = 128 * 1024;
const KINDS = ['gvk', 'package', 'all', 'any', 'not', 'cel'] as const;
const FIELDS = new Map([
  ['', [...KINDS, 'failuremessage']],
  ['gvk', ['group', 'version', 'kind']],
  ['package', ['packagename', 'versionrange']],
  ['cel', ['rule']],
]);

const READERS = new Map<string, (value: unknown) => Condition>([
  ['olm.package.required', packageCondition],
  ['olm.gvk.required', apiCondition],
  ['olm.label.required', labelCondition],
  ['olm.constraint', constraint],
]);

export function isRequirement(type: string): boolean {
  return READERS.has(type);
}

/** Parses one property. Returns null if the property is not a requirement. */
function requirementOf(type: string, json: string): Requirement | Malformed | null {
  const read = READERS.get(type);
  if (!read) return null;
  if (type === 'olm.constraint' && json.length > CONSTRAINT_BYTES)
    return { fault: 'its olm.constraint is over 128 KiB' };
  try {
    const condition = read(JSON.parse(json));
    return { ...condition, text: oneLine(condition.text, 300), key: `${type} ${json}` };
  } catch (error) {
    if (error instanceof Fault) return { fault: `its ${type} ${error.message}` };
    if (error instanceof Undecided) return { fault: error.message, unsure: true };
    throw error;
  }
}

function packageCondition(value: unknown): Condition {
  const [name, written] = [textField(value, 'packageName'), textField(value, 'versionRange')];
  const range = parseRange(written);
  if (!range) throw new Fault(`has the unreadable range ${quoted(written)}`);
  return {
    text: `package ${name} ${written}`,
    package: name,
    test: (offer, effort) => {
      if (offer.package !== name) return false;
      effort.spend(written.length / 20);
      const version = parseVersion(offer.version);
      return version !== null && range(version);
    },
  };
}

function apiCondition(value: unknown): Condition {
  const api = apiOf(value);
  return { text: `API ${api}`, api, test: ({ apis }) => apis?.includes(api) ?? false };
}

function labelCondition(value: unknown): Condition {
  const wanted = textField(value, 'label');
  const isLabel = ([type, json]: [string, string]): boolean =>
    type === 'olm.label' && textField(JSON.parse(json), 'label') === wanted;
  return { text: `label ${wanted}`, test: ({ properties }) => properties?.some(isLabel) ?? false };
}

function constraint(value: unknown): Condition {
  checkFields(value, '');
  const kind = KINDS.find((name) => fieldOf(value, name) != null);
  if (!kind) throw new Fault('is empty');
  const body = fieldOf(value, kind);
  checkFields(body, kind);
  const condition =
    kind === 'gvk'
      ? apiCondition(body)
      : kind === 'package'
        ? packageCondition(body)
        : kind === 'cel'
          ? celCondition(textField(body, 'rule'))
          : compound(kind, fieldOf(body, 'constraints') ?? []);
  const message = textField(value, 'failureMessage');
  return message ? { ...condition, text: `${condition.text} (${quoted(message)})` } : condition;
}

function checkFields(value: unknown, kind: string): void {
  if (!isRecord(value)) throw new Fault('has a part that is not an object');
  const known = FIELDS.get(kind) ?? ['constraints'];
  const stray = Object.keys(value).find((key) => !known.includes(key.toLowerCase()));
  if (stray !== undefined) throw new Fault(`has the unknown field ${quoted(stray)}`);
}

function celCondition(rule: string): Condition {
  return { text: `the rule ${rule}`, test: compileRule(rule) };
}

function compound(kind: 'all' | 'any' | 'not', list: unknown): Condition {
  if (!Array.isArray(list)) throw new Fault('has constraints that are not a list');
  const parts = list.map(constraint);
  const text = `${kind === 'not' ? 'none' : kind} of [${oneLine(parts.map((part) => part.text).join(', '), 300)}]`;
  const meets = (offer: Offer, effort: Effort) => (part: Condition) => {
    effort.spend();
    return part.test(offer, effort);
  };
  if (kind !== 'all') return { text, test: (offer, effort) => parts.some(meets(offer, effort)) === (kind === 'any') };
  return {
    text,
    package: parts.find((part) => part.package)?.package,
    api: parts.find((part) => part.api)?.api,
    test: (offer, effort) => parts.every(meets(offer, effort)),
  };
}

const known = new WeakMap<object, (Requirement | Malformed)[]>();

/** Returns an operator's requirements in the order of its properties, which is the order in which OLM resolves them. */
export function requirementsOf({ properties }: Pick<Offer, 'properties'>): (Requirement | Malformed)[] {
  if (!properties) return [];
  const found = known.get(properties) ?? properties.flatMap(([type, json]) => requirementOf(type, json) ?? []);
  known.set(properties, found);
  return found;
}
