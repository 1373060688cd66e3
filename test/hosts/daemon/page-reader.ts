import { expect } from 'vitest';
import { MINUTE } from '../../reconcile/promotion/fleet.ts';
import { until } from '../../scenarios/world/until.ts';
import { daemonOn } from './on-fleet.ts';

const ENTITIES = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'" };

export const short = (digest) => digest.slice(7, 19);

/** What a reader sees of the markup, on one line. */
export function textOf(markup) {
  return markup
    .replace(/<(style|script)>.*?<\/\1>|<b class="narrow soft">.*?<\/b>/gs, ' ')
    .replace(/<\/?(b|a|code|time)\b[^>]*>/g, '')
    .replace(/<[^>]+>/g, ' ')
    .replace(/&(amp|lt|gt|quot|#39);/g, (entity) => ENTITIES[entity])
    .replace(/\s+/g, ' ')
    .trim();
}

export function parsed(markup, status = 200) {
  const all = (pattern, within = markup) => [...within.matchAll(pattern)].map(([whole]) => whole);
  const rowsIn = (within) => all(/<tr[^>]*><th scope="row">.*?<\/tr>/gs, within).map(textOf);
  return {
    ...{ markup, status, text: textOf(markup), tableRows: rowsIn(markup) },
    headline: textOf(/<h1.*?<\/h1>/s.exec(markup)[0]).replace('Last known: ', ''),
    catalogs: all(/<li class="row".*?<\/li>/gs).map(textOf),
    cards: all(/<section class="panel decision.*?<\/section>/gs).map((card) => ({
      text: textOf(card),
      rows: rowsIn(card),
      commands: all(/<div class="command">.*?<\/code>/gs, card).map(textOf),
    })),
  };
}

/** The daemon on a fleet, and ways to read its page and to let its schedule run. */
export async function pageOn(world) {
  const daemon = await daemonOn(world);
  const passes = () => daemon.log.filter(({ event }) => event === 'cluster.checked').length;
  return {
    ...daemon,
    async read(path = '/') {
      const response = await fetch(daemon.url + path);
      return parsed(await response.text(), response.status);
    },
    async minutes(count) {
      for (let left = count; left > 0; left--) {
        const ms = MINUTE - (world.clock.now() % MINUTE);
        await (world.pass ? world.pass(ms / MINUTE) : world.advance(ms));
        const wanted = passes() + world.fleet.config.clusters.length;
        daemon.tick(world.clock.now());
        await until('the passes', () => passes() >= wanted);
      }
    },
  };
}

/** These pages, as a daemon shows them after its first check. */
export async function pagesOf(world, ...paths) {
  const page = await pageOn(world);
  const read = await Promise.all(paths.map(page.read));
  await page.stop();
  return read;
}

/** Runs a printed command line, which has no quotes. `run` takes the words of one command. */
export async function runPrinted(line, run) {
  for (const one of line.split(' && ')) {
    const [program, ...words] = one.split(' ');
    expect([program, await run(...words)]).toMatchObject(['catalog-poller', { status: 0 }]);
  }
}
