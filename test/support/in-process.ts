import { onTestFinished } from 'vitest';
import { startWorld } from './virtual-world.ts';

/** An embedded cluster on a virtual clock that is stopped when the test ends. */
export async function inProcess(options = {}) {
  const world = await startWorld(options);
  onTestFinished(() => world.stop());
  return world;
}
