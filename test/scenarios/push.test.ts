import { expect } from 'vitest';
import { expectOnePod, expectServedThroughout, POD_FORMS, scenario } from './world/scenario.ts';
import { catalogStatusOf } from './world/stage.ts';

for (const { form, extractContent } of POD_FORMS) {
  scenario.alone(`a push is rolled with no failed probe, on ${form}`, async (stage) => {
    const { pod: old } = await stage.serveV1({ extractContent });
    const v2 = await stage.push(stage.image('v2'));

    const drifted = await stage.status();
    expect(drifted.code).toBe(1);
    expect(drifted.of('main')).toMatchObject({
      kind: 'CatalogSource',
      namespace: stage.namespace,
      image: stage.reference(),
      mode: 'roll',
      serving: true,
      verdict: 'drifted',
      reason: 'new-content',
      pod: old.metadata.name,
      runningImageID: catalogStatusOf(old).imageID,
      registryDigest: v2.digest,
    });

    const probe = stage.probe();
    const sync = await stage.sync();
    const { count } = await expectServedThroughout(probe, ['v1', 'v2']);
    console.log(`On ${form}, sync took ${sync.seconds.toFixed(1)} s (the aim is 10 s); ${count} probes, none failed.`);

    const pod = await expectOnePod(stage);
    expect(sync.code).toBe(0);
    expect(sync.of('main')).toMatchObject({
      verdict: 'in-sync',
      action: 'rolled',
      serving: true,
      pod: pod.metadata.name,
      runningImageID: expect.stringContaining(v2.digest),
    });
    expect(await stage.podsStarted()).toBe(1);

    // OLM replaces a pod that lacks any of these.
    expect(pod.metadata.ownerReferences).toEqual(old.metadata.ownerReferences);
    expect(pod.metadata.labels).toMatchObject(old.metadata.labels);
    const images = ({ spec }) => [...(spec.initContainers ?? []), ...spec.containers].map(({ image }) => image);
    expect(images(pod)).toEqual(images(old));
  });
}
