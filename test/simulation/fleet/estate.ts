import { MINUTE } from '../world/controls.ts';

export const CATALOG = 'platform';
export const SOAK = 10 * MINUTE;

/** Each cluster, and those that it comes after: a chain of three, whose last also waits for a second. */
export const AFTER = { dev: [], staging: ['dev'], canary: [], prod: ['staging', 'canary'] };

/** The clusters that run each operator. Only prod runs ledger, and only the first two clusters run probe. */
export const RUNS_ON = {
  widget: ['dev', 'staging', 'canary', 'prod'],
  gear: ['dev', 'staging', 'prod'],
  probe: ['dev', 'staging'],
  ledger: ['prod'],
};

/** A catalog that stays on its tag, and can't be locked. */
export const VENDOR = 'vendor';

/** The vendor's operators, whose Subscriptions are Manual. The config opts valve in, and annotations opt the others in. */
export const MANUAL = {
  valve: { namespace: 'valve', on: ['dev', 'staging', 'canary', 'prod'] },
  bolt: { namespace: 'bolt', on: ['dev', 'staging', 'prod'] },
  pump: { namespace: 'shared', on: ['dev', 'staging', 'prod'] },
  hose: { namespace: 'shared', on: ['dev', 'staging', 'prod'] },
};
export const OPTED_IN_BY_CONFIG = 'valve';

/** On prod, hose is the neighbour that has not opted in. */
export const hasOptedIn = (name, cluster) => name !== 'hose' || cluster !== 'prod';

export const WINDOW = { text: '*/30 * * * *; 22m; UTC', every: 30 * MINUTE, lasts: 22 * MINUTE };

/** Every earlier cluster of the chain. */
export const earlierThan = (name) => AFTER[name].flatMap((upstream) => [upstream, ...earlierThan(upstream)]);

/** The simulation numbers each operator's versions from 0. */
export const versionText = (number) => `1.${number}.0`;
export const versionNumber = (text) => Number(text.split('.')[1]);
