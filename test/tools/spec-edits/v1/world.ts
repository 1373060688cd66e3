import { expect } from 'vitest';
import { v1World } from '../../../reconcile/v1/world.ts';
import { commandOn } from '../../../support/command.ts';

export const BROKEN = { behaviour: 'crash' };

/** `run` takes the command and its flags, and fails on any word that is true only of a CatalogSource. */
export async function commanded(options = {}) {
  const world = await v1World(options);
  const told = [];
  const notifier = { driftAfterMs: 1e9, send: async (notification) => told.push(notification) };
  const cli = (args, clock = world.clock) => commandOn({ clock }, args, { KUBECONFIG: world.kubeconfigPath });
  const runOn = async (clock, command, ...args) => {
    const result = await cli([command, 'clustercatalog/main', ...args], clock);
    expect(result.out + result.err).not.toMatch(
      /\bpod\b|spec\.image|registryPoll|updateStrategy|CatalogSource|\s\/main/,
    );
    await world.advance(1000);
    return result;
  };
  const run = (...args) => runOn(world.clock, ...args);
  const sync = (more = {}) => world.sync(more, { ...world.adapters(), notifier });
  return {
    ...world,
    told,
    cli,
    run,
    runOn,
    sync,
    /** A poller looks before and after catalogd's answer, while the command waits. */
    runWatched: (...args) => {
      const sleep = async (ms) => {
        await sync({ waitUntil: 0 });
        await world.clock.sleep(ms);
        await sync({ waitUntil: 0 });
      };
      return runOn({ now: world.clock.now, sleep }, ...args);
    },
    image: () => world.catalog().spec.source.image,
    /** All that a command may change, and its undoing must restore. */
    owned() {
      const { spec, metadata } = world.catalog();
      return { spec, annotations: metadata.annotations ?? {} };
    },
    record: async () => (await run('history', '--served', '-o', 'json')).items,
  };
}
