import { test, vi } from 'vitest';
import { missing, recorded, releasesWith, TODAY } from './recorded.ts';
import { play, SCENES } from './scenes.ts';

// A scene is many commands and several rolls, which a busy machine stretches.
vi.setConfig({ testTimeout: 360_000, maxConcurrency: 5 });

/** The values that differ on purpose, by scene. CHANGELOG.md has each change. */
const CHANGED = {
  promotion: [
    // The version that fails was installed before the digest came, so the digest is not at fault.
    '312d5f7, sync --cluster staging: output.items[catalog.checked failing none].failedOperators[demo].excused = false',
    // Staging never ran the version that the digest offers, so time alone won't bring it.
    '312d5f7, status --cluster production: output.items[catalog.checked soaking held].rollsAt is a string',
  ],
};

test.concurrent.for(Object.keys(SCENES))('%s: every field of a release is still printed', async (scene, { expect }) => {
  const { steps } = await play(scene, TODAY);
  const releases = releasesWith(scene);
  const lost = releases.flatMap((release) =>
    Object.entries(recorded(release, scene)).flatMap(([title, step]) =>
      missing(step, steps[title]).map((fact) => `${release}, ${title}: ${fact}`),
    ),
  );
  expect(releases).not.toEqual([]);
  expect(lost).toEqual(CHANGED[scene] ?? []);
});
