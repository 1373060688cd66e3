import { expect, test } from 'vitest';
import { isReady, ROLE, Stage } from './stage.ts';

const LIMIT_MS = 300_000;

export const POD_FORMS = [
  { form: 'a plain pod', extractContent: false },
  { form: 'a pod with extractContent', extractContent: true },
];

/** Runs `play` on a stage of its own. A failure carries all that the CLI printed. */
export async function onStage(play) {
  const stage = await Stage.open();
  try {
    return await play(stage);
  } catch (error) {
    console.error(`${stage.namespace}: ${error.message}\n${stage.transcript.join('\n')}`);
    throw error;
  } finally {
    await stage.close();
  }
}

export function scenario(title, play) {
  test.concurrent(title, () => onStage(play), LIMIT_MS);
}

/** For a scenario that prints a timing. */
scenario.alone = (title, play) => test(title, () => onStage(play), LIMIT_MS);

/** Asserts that the catalog has one pod, which is Ready, in the Service and in no roll. Returns it. */
export async function expectOnePod(stage, name = 'main') {
  const pods = await stage.pods(name);
  const seen = pods.map((pod) => ({
    catalog: pod.metadata.labels['olm.catalogSource'],
    role: pod.metadata.labels[ROLE],
    ready: isReady(pod),
  }));
  expect(seen).toEqual([{ catalog: name, role: undefined, ready: true }]);
  return pods[0];
}

export async function expectUntouched(stage, pod) {
  const now = await expectOnePod(stage, pod.metadata.labels['olm.catalogSource']);
  expect(now.metadata.uid).toBe(pod.metadata.uid);
}

/** Asserts that no probe failed, that these versions alone answered, and that the last of them answers now. */
export async function expectServedThroughout(probe, versions) {
  const result = await probe.stop();
  expect(result).toMatchObject({ failures: [], versions, last: versions.at(-1) });
  return result;
}
