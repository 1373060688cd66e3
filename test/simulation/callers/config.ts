import { MINUTE, ROLL_AFTER_MINUTES, WINDOW } from '../world/controls.ts';
import { CATALOG, UPSTREAMS } from './world.ts';

export const SOAK = 5 * MINUTE;

/** Each control that a config file may give prod, with the ways to write it. */
export const SETTINGS = {
  gate: [{ gate: 'manual' }],
  after: [{ after: ['staging-*'], soak: `${SOAK / MINUTE}m` }],
  window: [{ window: WINDOW }],
  delay: [{ rollAfter: `${ROLL_AFTER_MINUTES}m` }],
  'config hold': [{ catalogs: [{ name: CATALOG, hold: 'freeze' }] }],
  mode: ['observe', 'ignore'].flatMap((mode) => [{ mode }, { catalogs: [{ name: CATALOG, mode }] }]),
};

/** A config file is `{ settings, names }`: prod's settings by control, and the clusters that go by another name. */
export const NO_CONTROLS = { settings: {}, names: {} };

/** The name `europe` takes the cluster out of prod's pattern. */
export const RENAMINGS = [{}, { 'staging-b': 'staging-c' }, { 'staging-b': 'europe' }];

export const nameIn = ({ names }, site) => names[site] ?? site;

/** The controls that a file gives prod. Each upstream cluster is a control of its own. */
export function controlsIn(file) {
  const upstreams = UPSTREAMS.filter((site) => nameIn(file, site).startsWith('staging-'));
  return Object.keys(file.settings).flatMap((key) =>
    key === 'after' ? upstreams.map((site) => `after ${site}`) : key,
  );
}

/** The file's `clusters`, each of which is a context of one kubeconfig. */
export function clustersIn(file, kubeconfig) {
  const entry = (site) => ({ name: nameIn(file, site), mode: 'roll', kubeconfig, context: site });
  const settings = Object.values(file.settings);
  const catalogs = settings.flatMap((setting) => setting.catalogs ?? []);
  return [...UPSTREAMS.map(entry), Object.assign(entry('prod'), ...settings, { catalogs })];
}
