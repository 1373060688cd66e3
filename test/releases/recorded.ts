import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { load } from 'js-yaml';
import { command } from '../support/command.ts';

export const TODAY = { cli: fileURLToPath(new URL('../../dist/cli/catalog-poller.js', import.meta.url)), command };

export const RELEASES = readdirSync(new URL('.', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

export const recorded = (release, file) =>
  load(readFileSync(new URL(`${release}/${file}.yaml`, import.meta.url), 'utf8'));

/** A release has no recording of the scenes that were added after it. */
export const releasesWith = (file) =>
  RELEASES.filter((release) => existsSync(new URL(`${release}/${file}.yaml`, import.meta.url)));

/** Strings and numbers that scripts compare. Of the others, such as times and messages, only the type is promised. */
const STABLE = new Set(
  `status statusCode schema level event cluster group kind namespace name mode strategy verdict reason action failure
   outcome trigger step gate result source platform code severity serves sender package channel version csv head
   catalogs checked jobs periodMs repository tag Namespace Dimensions Name Unit
   ClusterReachable CatalogsOverdue CatalogsNotServing CatalogsInError RollsFinished RollsFailed`.split(/\s+/),
);

/** What the release printed and today's code doesn't, as lines such as `output.items[held].action = "held"`. */
export function missing(released, today) {
  const present = new Set(factsOf(today));
  return [...new Set(factsOf(released))].filter((fact) => !present.has(fact));
}

function factsOf(value, path = '', key = '') {
  if (key === 'metrics' && typeof value === 'string') return [value.replace(/ [\d.e+-]+$/, '')];
  if (Array.isArray(value)) {
    // Whether a roll has to wait depends on the machine's speed.
    const items = value.filter((item) => item?.step !== 'wait');
    return [`${path} is a list`, ...items.flatMap((item) => factsOf(item, `${path}[${labelOf(item)}]`, key))];
  }
  if (value !== null && typeof value === 'object') {
    return Object.entries(value).flatMap(([field, inner]) => factsOf(inner, path ? `${path}.${field}` : field, field));
  }
  const exact = value === null || typeof value === 'boolean' || STABLE.has(key);
  return [exact ? `${path} = ${JSON.stringify(value)}` : `${path} is a ${typeof value}`];
}

/** Tells a list's items apart, so that their order is free and one can't stand in for another. */
function labelOf(item) {
  return ['event', 'name', 'Name', 'code', 'step', 'action', 'outcome'].flatMap((key) => item?.[key] ?? []).join(' ');
}
