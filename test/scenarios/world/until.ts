import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives something truthy, and returns that. The limit only keeps a failure from hanging. */
export async function until(what, check, limitMs = 90_000) {
  const deadline = Date.now() + limitMs;
  for (let pause = 25; ; pause = Math.min(pause * 2, 400)) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(pause);
  }
}
