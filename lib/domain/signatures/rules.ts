import { globMatches } from '../../base/text.ts';
import { referenceOf, repositoryName } from '../image/reference.ts';

/** Whose signature counts: the holder of a key, or a keyless identity under a trusted root. */
export type Trust = { key: string } | { issuer: string; subject: string; trustedRoot: string };

export interface SignatureRule {
  /** A pattern for repositories. */
  images: string;
  /**
   * Identifies the key or the identity in recorded controls and in messages. The id changes whenever `trust` changes.
   */
  id: string;
  trust: Trust;
}

/** A cluster's own rules, and then those of the whole config file. */
export type RuleLists = SignatureRule[][];

/** The ids of signature rules. A digest must satisfy at least one of them. */
export type SignerChoice = string[];

/**
 * Returns the rules that cover an image. If any of the cluster's own rules do, they replace the top-level rules, so
 * that a cluster can be stricter.
 */
export function rulesCovering(lists: RuleLists, image: string | null | undefined): SignatureRule[] {
  const reference = lists.some((rules) => rules.length > 0) && referenceOf(image ?? '');
  if (!reference) return [];
  const covering = lists.map((rules) => rules.filter(({ images }) => globMatches(images, repositoryName(reference))));
  return covering.find((rules) => rules.length > 0) ?? [];
}

export function choiceOf(rules: SignatureRule[]): SignerChoice {
  return [...new Set(rules.map(({ id }) => id))].sort();
}

/** Whether each digest that satisfies `narrow` also satisfies `wide`. */
export function impliesChoice(narrow: SignerChoice, wide: SignerChoice): boolean {
  return narrow.every((id) => wide.includes(id));
}

/** The choices that must all be satisfied, without those that another one implies. */
export function strictestChoices(choices: SignerChoice[]): SignerChoice[] {
  const stated = choices.filter((choice) => choice.length > 0);
  return stated.filter(
    (choice, index) =>
      !stated.some((other, at) => impliesChoice(other, choice) && (at < index || !impliesChoice(choice, other))),
  );
}

export function describeChoice(choice: SignerChoice): string {
  return choice.join(' or ');
}
