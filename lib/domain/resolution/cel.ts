import { Environment } from '@marcbachmann/cel-js';
import { messageOf } from '../../base/errors.ts';
import { oneLine, quoted } from '../../base/text.ts';
import { CEL_DEPTH, type Term, type TermScope, termOf, UNSURE, UnlistedShape } from './cel-terms.ts';
import { type Effort, Undecided } from './effort.ts';
import type { Offer } from './offer.ts';

/** The tokens that OLM's parser and ours are known to read alike. */
const TOKENS = new RegExp(
  [
    /[ \t\r\n]+/,
    /[A-Za-z_]\w*(?![\w"'])/,
    /(?:0|[1-9]\d{0,14})(?:\.\d{1,15})?(?![\w.])/,
    /"(?:[ !#-[\]-~]|\\["'\\])*"(?!["'])/,
    /'(?:[ -&(-[\]-~]|\\["'\\])*'(?!["'])/,
    /[=!<>]=|&&|\|\||[!<>()[\]{}:]|\.(?!\d)|-(?=\d)|,(?!\s*[)\]}])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gy',
);
/** OLM's parser refuses a longer rule. */
const RULE_LENGTH = 100_000;
/** This many nodes of a rule are charged as one step of `Effort`. */
const NODES_A_STEP = 40;
const BYTES_A_STEP = 10;
/** Comparing this many bytes of text is charged as one node. */
const LONG_TEXT = 1000;

interface Input {
  properties: object[];
  width: number;
  bytes: number;
}

const inputs = new WeakMap<Offer, Input>();
let environment: Environment | undefined;

/**
 * Compiles an `olm.constraint` rule into a test of one operator's properties. Throws `Undecided` unless OLM is known to
 * accept the rule. The test throws `Undecided` unless OLM's answer is known.
 */
export function compileRule(rule: string): (offer: Offer, effort: Effort) => boolean {
  const refusal = (why: string): Undecided => new Undecided(`the CEL rule ${quoted(rule)} ${why}`);
  const size = { nodes: 0, loops: 0 };
  let term: Term;
  try {
    term = ruleTerm(rule, size);
  } catch (error) {
    if (error instanceof UnlistedShape)
      throw refusal(`uses ${quoted(error.message)} in a way that OLM may refuse or evaluate differently`);
    throw refusal(`can't be compiled (${oneLine(messageOf(error).split('\n')[0] ?? '', 100)})`);
  }
  if (term.type !== 'bool') throw refusal('does not give a boolean');

  return (offer, effort) => {
    const { properties, width, bytes } = inputFor(offer, effort);
    const visits = size.nodes * width ** size.loops;
    effort.spend(1 + (visits * (1 + bytes / (LONG_TEXT * properties.length || 1))) / NODES_A_STEP);
    const result = term.run(new Map([['properties', properties]]));
    if (result === UNSURE) {
      const part = rule.includes('matches') ? ', because matches() is not evaluated' : '';
      throw refusal(`has no answer for ${offer.name} that is known to be OLM's${part}`);
    }
    // OLM treats an error, such as a missing key, as false.
    return result === true;
  };
}

function ruleTerm(rule: string, size: TermScope['size']): Term {
  if (rule.length > RULE_LENGTH) throw new RangeError(`it is over ${RULE_LENGTH} characters long`);
  environment ??= new Environment({ limits: { maxAstNodes: 2000, maxDepth: CEL_DEPTH } });
  const { ast } = environment.parse(rule);
  const term = termOf(ast, { variables: new Map([['properties', 'properties']]), depth: 0, loops: 0, size });
  const rest = rule.replace(TOKENS, '');
  if (rest) throw new UnlistedShape(rest);
  return term;
}

/**
 * Returns an operator's properties as a rule sees them. They are charged to `effort` before they are parsed, and are
 * parsed only once.
 */
function inputFor(offer: Offer, effort: Effort): Input {
  const known = inputs.get(offer);
  if (known) return known;
  const bytes = (offer.properties ?? []).reduce((sum, [, json]) => sum + json.length, 0);
  effort.spend(bytes / BYTES_A_STEP + (offer.apis?.length ?? 0));
  const properties = propertiesOf(offer);
  const input = { properties, width: widthOf(properties), bytes };
  inputs.set(offer, input);
  return input;
}

function propertiesOf({ package: packageName, version, apis = [], properties = [] }: Offer): object[] {
  const gvk = ([group, apiVersion, kind]: string[]): object => ({ group, version: apiVersion, kind });
  return [
    ...(packageName ? [{ type: 'olm.package', value: { packageName, version } }] : []),
    ...apis.map((api) => ({ type: 'olm.gvk', value: gvk(api.split('/')) })),
    ...properties.map(([type, value]) => ({ type, value: JSON.parse(value) })),
  ];
}

/** The longest list that a loop could run over. */
function widthOf(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const items = Object.values(value);
  return items.reduce((most: number, item) => Math.max(most, widthOf(item)), items.length);
}
