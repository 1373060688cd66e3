import { html } from 'hono/html';
import type { Markup } from './parts.ts';

const LONGEST_QUERY = 200;

/** The filter, as the URL's query gives it. An empty field matches everything. */
export interface Filter {
  q?: string | undefined;
  cluster?: string | undefined;
  state?: string | undefined;
}

export interface FilterChoices {
  action: string;
  /** Says what a query is matched against. */
  label: string;
  clusters: string[];
  states: [value: string, label: string][];
}

/**
 * Splits a query into words. `repository@digest` becomes two words, because a catalog's image may name a tag and not
 * the digest.
 */
export function wordsOf(q = ''): string[] {
  return q
    .slice(0, LONGEST_QUERY)
    .toLowerCase()
    .split(/\s+|@(?=sha\d+:|[0-9a-f]{12})/)
    .filter(Boolean);
}

export function isFiltered({ q, cluster, state }: Filter): boolean {
  return Boolean(q || cluster || state);
}

export function filterForm(
  { q = '', cluster = '', state = '' }: Filter,
  { action, label, clusters, states }: FilterChoices,
): Markup {
  const choice = (title: string, name: string, chosen: string, choices: [string, string][]): Markup => {
    // Show the value that the URL asks for, even if it is not one of the choices.
    const all = new Map([['', 'All'], ...choices]);
    if (!all.has(chosen)) all.set(chosen, chosen);
    const options = [...all].map(
      ([value, text]) => html`<option value="${value}"${value === chosen && ' selected'}>${text}</option>`,
    );
    return html`<p><label for="${name}">${title}</label><select id="${name}" name="${name}">${options}</select></p>`;
  };
  const names = clusters.map((name): [string, string] => [name, name]);
  return html`<form id="filter" role="search" action="${action}">
<p class="wide"><label for="q">${label}</label><input id="q" type="search" name="q" value="${q}" autocomplete="off"></p>
${(clusters.length > 1 || cluster) && choice('Cluster', 'cluster', cluster, names)}
${states.length > 0 && choice('State', 'state', state, states)}
<button class="unscripted">Filter</button></form>`;
}
