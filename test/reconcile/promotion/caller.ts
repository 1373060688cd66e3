import { commandOn, temporaryFile } from '../../support/command.ts';

/** Returns a function that runs a command on the same clusters, with another config file than the fleet's. */
export async function callerWith(fleet, settings) {
  const clusters = Object.entries(settings).map(([name, keys]) => ({
    name,
    mode: 'roll',
    kubeconfig: fleet.worlds[name].kubeconfigPath,
    ...keys,
  }));
  const path = await temporaryFile('other.json', JSON.stringify({ clusters }));
  return (...args) => commandOn(fleet, [...args, '--config', path], {});
}
