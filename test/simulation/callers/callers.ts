import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseConfig } from '../../../lib/adapters/config/load.ts';
import { BUILT_IN_RESOURCES, OLM_RESOURCES } from '../../../lib/demo/cluster/resources.ts';
import { Fleet } from '../../../lib/reconcile/fleet.ts';
import { kubeconfigFor } from '../fleet/pollers.ts';
import { NAMESPACE } from '../world/objects.ts';
import { clustersIn, NO_CONTROLS, nameIn, RENAMINGS } from './config.ts';
import { OTHER_STATE_NAMESPACE } from './world.ts';

const ALL_BUT_NODES = [...BUILT_IN_RESOURCES, ...OLM_RESOURCES]
  .map(({ plural }) => plural)
  .filter((plural) => plural !== 'nodes');
/** A pass looks at a starting pod several times a second, which would take most of the run's time. */
const SHORTEST_SLEEP = 2000;
const current = (files) => files.at(-1);
const old = (files, random) => random.pick([NO_CONTROLS, ...files.slice(-6)]);

/**
 * Who runs a pass. `file` picks a config from the versions of the team's file, oldest first; a caller without it has no
 * config. `rules` are its rights, and an administrator has none listed.
 */
export const CALLERS = {
  daemon: { file: current, replacesControls: true },
  'old-config': { file: old },
  'no-config': {},
  'other-state': { stateNamespaces: [OTHER_STATE_NAMESPACE] },
  'old-config-other-state': { file: old, stateNamespaces: [OTHER_STATE_NAMESPACE] },
  'namespace-admin': {
    rules: [{ namespaces: [NAMESPACE] }],
    selection: { namespace: NAMESPACE },
    stateNamespaces: [undefined, NAMESPACE],
  },
  'no-nodes': { rules: [{ resources: ALL_BUT_NODES }] },
  'renamed-cluster': { file: (files, random) => ({ ...current(files), names: random.pick(RENAMINGS) }) },
};

/** Returns a function that starts a caller's process on one cluster. The kubeconfigs go into `directory`. */
export function createCallers({ sites, clock, random }, files, directory) {
  for (const [name, { rules }] of Object.entries(CALLERS))
    writeFileSync(join(directory, name), JSON.stringify(kubeconfigFor(name, Object.values(sites), rules)));
  const sleepy = { now: clock.now, sleep: (ms) => clock.sleep(Math.max(ms, SHORTEST_SLEEP)) };
  /** The daemon lives on until it is killed or its file changes. */
  let daemon = null;

  function start(name) {
    const { file: pickFile, replacesControls = false, stateNamespaces = [] } = CALLERS[name];
    const file = pickFile?.(files, random);
    const clusters = clustersIn(file ?? NO_CONTROLS, join(directory, name));
    clusters.at(-1).stateNamespace = random.pick(stateNamespaces);
    const config = parseConfig(JSON.stringify({ clusters: file ? clusters : clusters.slice(-1) }), 'fleet.json');
    const fleet = new Fleet(config, {}, sleepy, { fromFile: Boolean(file), replacesControls });
    return { file: file ?? NO_CONTROLS, fleet, life: new AbortController() };
  }

  return (name, site) => {
    if (name === 'daemon' && (daemon?.file !== current(files) || daemon.life.signal.aborted)) daemon = start(name);
    const { file, fleet, life } = name === 'daemon' ? daemon : start(name);
    return {
      name,
      site,
      file,
      startedAt: clock.now(),
      kill: () => life.abort(),
      run: (waitMs, report) =>
        fleet.run(
          { kind: 'all', cluster: nameIn(file, site.name), trigger: 'test' },
          { report, waitUntil: clock.now() + waitMs, signal: life.signal, selection: CALLERS[name].selection },
        ),
    };
  };
}
