// The part of CEL for which it is known what OLM does. OLM uses cel-go, whose type checker and errors differ from
// those of any library for JavaScript, so only the library's parser is used, and each shape is listed here.

import type { ASTNode } from '@marcbachmann/cel-js';
import { isRecord } from '../../base/json.ts';
import { compareVersions, parseVersion, type Version } from '../catalog/version.ts';

/** Evaluating the term fails in OLM, as a missing key does. */
const FAILS = Symbol('fails');
/** The result of a term when we don't know how OLM would evaluate it. */
export const UNSURE = Symbol('unsure');

/** Thrown for a part of CEL that this file doesn't support. The message names that part of the rule. */
export class UnlistedShape extends Error {}

/** `field` is the `type` or the `value` of a property, and `dyn` is anything within the value. */
type Type = 'bool' | 'int' | 'double' | 'string' | 'null' | 'properties' | 'property' | 'field' | 'dyn';
type Values = Map<string, unknown>;

export interface Term {
  type: Type;
  run(values: Values): unknown;
}

/** The variables and nesting around a term while it is compiled. `size` accumulates the cost of the whole rule. */
export interface TermScope {
  variables: Map<string, Type>;
  depth: number;
  loops: number;
  size: { nodes: number; loops: number };
}

/** Well below the depth at which OLM's parser gives up. */
export const CEL_DEPTH = 24;
const RESERVED =
  /^(as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while|bool|bytes|double|dyn|int|list|map|null_type|string|type|uint|google|properties|_.*)$/;
/** Matches short ASCII text. Go and JavaScript count, trim and order such text alike, and it is cheap to handle. */
const PLAIN = /^[ -~]{0,1000}$/;
const SCALARS: Type[] = ['bool', 'int', 'double', 'string'];
const SIGNS = new Map([
  ['<', [-1]],
  ['<=', [-1, 0]],
  ['>', [1]],
  ['>=', [0, 1]],
]);
const TEXT_TESTS = new Map<string, (text: string, part: string) => boolean>([
  ['startsWith', (text, part) => text.startsWith(part)],
  ['endsWith', (text, part) => text.endsWith(part)],
  ['contains', (text, part) => text.includes(part)],
]);

const isDynamic = ({ type }: Term): boolean => type === 'field' || type === 'dyn';
const isRelation = ({ op }: ASTNode): boolean => SIGNS.has(op) || op === '==' || op === '!=' || op === 'in';

export function termOf(node: ASTNode, outer: TermScope): Term {
  const scope = { ...outer, depth: outer.depth + Number(node.op !== '&&' && node.op !== '||') };
  scope.size.nodes++;
  const term = scope.depth <= CEL_DEPTH ? listedTerm(node, scope) : undefined;
  if (!term) throw unlisted(node);
  return term;
}

function unlisted(node: ASTNode): UnlistedShape {
  const isCall = node.op === 'call' || node.op === 'rcall';
  return new UnlistedShape(isCall ? `${node.args[0]}()` : node.input.slice(node.range.start, node.range.end));
}

/** Compiles a term that must have one of `types`, or a type that is known only when it runs. */
function operand(node: ASTNode, scope: TermScope, ...types: Type[]): Term {
  const term = termOf(node, scope);
  if (isDynamic(term) || types.includes(term.type)) return term;
  throw unlisted(node);
}

function listedTerm(node: ASTNode, scope: TermScope): Term | undefined {
  switch (node.op) {
    case 'value':
      return literal(node.args);
    case '-_': {
      const value = node.args.op === 'value' && node.args.args;
      return typeof value === 'bigint' || typeof value === 'number' ? literal(-value) : undefined;
    }
    case 'id': {
      const type = scope.variables.get(node.args);
      return type && { type, run: (values) => values.get(node.args) };
    }
    case '.':
      return selection(node.args[0], node.args[1], scope);
    case '[]': {
      const [from, key] = node.args;
      return key.op === 'value' && typeof key.args === 'string' ? selection(from, key.args, scope) : undefined;
    }
    case '!_':
      // OLM's parser drops a double negation, and with it the check for a bool.
      if (node.args.op === '!_') return undefined;
      return strict('bool', [operand(node.args, scope, 'bool')], (a) => (typeof a === 'boolean' ? !a : FAILS));
    case '&&':
    case '||': {
      const parts = node.args.map((part) => operand(part, scope, 'bool'));
      return { type: 'bool', run: (values) => settle(node.op === '||', parts, (part) => part.run(values)) };
    }
    case '==':
    case '!=':
    case '<':
    case '<=':
    case '>':
    case '>=':
    case 'in':
      // OLM's parser and ours give these operators different precedence, so nested comparisons are not supported.
      if (node.args.some(isRelation)) return undefined;
      return node.op === 'in' ? membership(...node.args, scope) : comparison(node.op, node.args, scope);
    case 'call':
      return call(...node.args, scope);
    case 'rcall':
      return method(...node.args, scope);
    default:
      return undefined;
  }
}

function literal(value: unknown): Term | undefined {
  const constant = (type: Type, result: unknown = value): Term => ({ type, run: () => result });
  if (value === null) return constant('null');
  if (typeof value === 'bigint') return constant('int', Number(value));
  if (typeof value === 'number') return constant('double');
  if (typeof value === 'boolean') return constant('bool');
  return typeof value === 'string' ? constant('string') : undefined;
}

/** Builds a term that fails, or is unsure, if one of its parts is. */
function strict(type: Type, parts: Term[], apply: (...values: unknown[]) => unknown): Term {
  return {
    type,
    run(values) {
      const results = parts.map((part) => part.run(values));
      return [FAILS, UNSURE].find((mark) => results.includes(mark)) ?? apply(...results);
    },
  };
}

/**
 * Evaluates `||`, `&&`, `exists` or `all`. One answer that equals `decisive` settles the result, even if other parts
 * fail.
 */
function settle<T>(decisive: boolean, items: T[], test: (item: T) => unknown): unknown {
  let result: unknown = !decisive;
  for (const item of items) {
    const answer = test(item);
    if (answer === decisive) return decisive;
    if (answer !== !decisive && result !== UNSURE) result = answer === UNSURE ? UNSURE : FAILS;
  }
  return result;
}

function selection(node: ASTNode, key: string, scope: TermScope): Term {
  const from = operand(node, scope, 'property');
  return strict(from.type === 'property' ? 'field' : 'dyn', [from], (value) =>
    isRecord(value) && Object.hasOwn(value, key) ? value[key] : FAILS,
  );
}

function comparison(operator: string, nodes: [ASTNode, ASTNode], scope: TermScope): Term | undefined {
  const signs = SIGNS.get(operator);
  if (!signs && nodes[1].op === 'map') return mapComparison(operator === '==', nodes[0], nodes[1].args, scope);
  const types: Type[] = signs ? ['int', 'double', 'string'] : [...SCALARS, 'null'];
  const [left, right] = [operand(nodes[0], scope, ...types), operand(nodes[1], scope, ...types)];
  // OLM refuses to compare an int with a double, unless one of them comes from a property.
  if (left.type !== right.type && !isDynamic(left) && !isDynamic(right)) return undefined;
  return strict('bool', [left, right], (a, b) => {
    if (!signs)
      return [a, b].every((one) => one && typeof one === 'object') ? UNSURE : (a === b) === (operator === '==');
    if (typeof a === 'number' && typeof b === 'number') return signs.includes(Math.sign(a - b) || 0);
    if (typeof a !== typeof b) return FAILS;
    if (typeof a !== 'string' || typeof b !== 'string' || !PLAIN.test(a) || !PLAIN.test(b)) return UNSURE;
    return signs.includes(Number(a > b) - Number(a < b));
  });
}

/** Compiles a comparison with a map of strings, which OLM's own examples use for `olm.gvk`. */
function mapComparison(equal: boolean, node: ASTNode, entries: ASTNode[][], scope: TermScope): Term | undefined {
  const wanted = new Map(entries.map(([key, value]) => [stringIn(key), stringIn(value)]));
  if (wanted.size < entries.length || [...wanted].flat().includes(null)) return undefined;
  scope.size.nodes += 2 * wanted.size;
  // Counting keys costs as much as a loop over them.
  scope.size.loops = Math.max(scope.size.loops, scope.loops + 1);
  return strict('bool', [operand(node, scope)], (value) => {
    if (!isRecord(value)) return !equal;
    const held = Object.entries(value);
    return equal === (held.length === wanted.size && held.every(([key, item]) => wanted.get(key) === item));
  });
}

function stringIn(node: ASTNode | undefined): string | null {
  return node?.op === 'value' && typeof node.args === 'string' ? node.args : null;
}

function membership(item: ASTNode, within: ASTNode, scope: TermScope): Term | undefined {
  const needle = operand(item, scope, 'string');
  if (within.op === 'list') {
    const texts = within.args.map(stringIn);
    scope.size.nodes += texts.length;
    if (texts.includes(null)) return undefined;
    return strict('bool', [needle], (a) => typeof a === 'string' && texts.includes(a));
  }
  return strict('bool', [needle, operand(within, scope)], (a, all) => {
    if (typeof a !== 'string') return UNSURE;
    if (Array.isArray(all)) return all.includes(a);
    return isRecord(all) ? Object.hasOwn(all, a) : FAILS;
  });
}

function call(name: string, args: ASTNode[], scope: TermScope): Term | undefined {
  const [first, second] = args;
  if (!first || args.length !== (name === 'semver_compare' ? 2 : 1)) return undefined;
  if (name === 'has' && first.op === '.') {
    const [from, key] = first.args;
    // If the value is not a map, cel-go returns false or fails, depending on the value and on its settings.
    return strict('bool', [operand(from, scope, 'property')], (a) => (isRecord(a) ? Object.hasOwn(a, key) : UNSURE));
  }
  if (name === 'size' && first.op !== 'id') {
    // Counting keys costs as much as a loop over them.
    scope.size.loops = Math.max(scope.size.loops, scope.loops + 1);
    return strict('int', [operand(first, scope, 'string')], (a) => {
      if (typeof a === 'string') return PLAIN.test(a) ? a.length : UNSURE;
      return a && typeof a === 'object' ? Object.keys(a).length : FAILS;
    });
  }
  if (name !== 'semver_compare' || !second) return undefined;
  return strict('int', [operand(first, scope, 'string'), operand(second, scope, 'string')], (...values) => {
    const [a, b] = values.map(tolerant);
    if (a === FAILS || b === FAILS) return FAILS;
    return typeof a === 'object' && typeof b === 'object' ? Math.sign(compareVersions(a, b)) : UNSURE;
  });
}

function method(name: string, receiver: ASTNode, args: ASTNode[], scope: TermScope): Term | undefined {
  if (name === 'exists' || name === 'all') return loop(name === 'exists', receiver, args, scope);
  if (name === 'size' && args.length === 0) return call(name, [receiver], scope);
  const test = TEXT_TESTS.get(name);
  if ((!test && name !== 'matches') || args.length !== 1) return undefined;
  const parts = [receiver, ...args].map((part) => operand(part, scope, 'string'));
  // `matches` is never evaluated, because a short regular expression could run for hours.
  return strict('bool', parts, (a, b) =>
    typeof a === 'string' && typeof b === 'string' && test ? test(a, b) : UNSURE,
  );
}

/**
 * Compiles `exists` or `all`. We don't know the order or the number of the properties that OLM passes, so no other
 * macro is supported, and neither is `size(properties)`.
 */
function loop(decisive: boolean, receiver: ASTNode, args: ASTNode[], scope: TermScope): Term | undefined {
  const [variable, body] = args;
  if (variable?.op !== 'id' || !body || args.length !== 2) return undefined;
  const name = variable.args;
  const range = operand(receiver, scope, 'properties');
  // OLM declares a property's value as `any`, over which it refuses to loop.
  if (range.type === 'field' || RESERVED.test(name) || scope.variables.has(name)) return undefined;
  const variables = new Map(scope.variables).set(name, range.type === 'properties' ? 'property' : 'dyn');
  scope.size.loops = Math.max(scope.size.loops, scope.loops + 1);
  const test = operand(body, { ...scope, variables, loops: scope.loops + 1 }, 'bool');
  return {
    type: 'bool',
    run(values) {
      const all = range.run(values);
      if (typeof all !== 'object' || all === null) return all === UNSURE ? UNSURE : FAILS;
      return settle(decisive, Array.isArray(all) ? all : Object.keys(all), (item) => test.run(values.set(name, item)));
    },
  };
}

/**
 * Parses a version as `semver_compare` does. That also accepts a leading `v`, leading zeros, and only one or two
 * numbers.
 */
function tolerant(value: unknown): Version | symbol {
  // OLM formats a value that is not a string in Go's way, and parses the result. We can't predict that for a number.
  if (typeof value !== 'string') return typeof value === 'number' ? UNSURE : FAILS;
  if (!PLAIN.test(value)) return UNSURE;
  const [major = '', minor, ...rest] = value.trim().replace(/^v/, '').split('.');
  const parts = [major, minor, rest.length > 0 ? rest.join('.') : undefined].filter((part) => part !== undefined);
  if (parts.length < 3 && /[+-]/.test(parts.at(-1) ?? '')) return FAILS;
  const plain = parts.map((part) => (part.length > 1 ? part.replace(/^0+/, '').replace(/^(?!\d)/, '0') : part));
  return parseVersion([...plain, '0', '0'].slice(0, 3).join('.')) ?? FAILS;
}
