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

/** Every earlier cluster of the chain. */
export const earlierThan = (name) => AFTER[name].flatMap((upstream) => [upstream, ...earlierThan(upstream)]);

/** The simulation numbers each operator's versions from 0. */
export const versionText = (number) => `1.${number}.0`;
export const versionNumber = (text) => Number(text.split('.')[1]);
