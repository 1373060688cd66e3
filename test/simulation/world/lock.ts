import { ROLL_AFTER_MINUTES, WINDOW } from './controls.ts';
import { digestIn, isLive, isServing, NAMESPACE, podPath, podsOf } from './objects.ts';

/** What a locked catalog's manifest has besides its digest. */
export const lockAnnotations = ({ timed }, follow) => ({
  follow,
  ...(timed && { 'roll-after': `${ROLL_AFTER_MINUTES}m`, window: WINDOW }),
});

/**
 * What people do to a locked catalog, as `{ kind: [weight, act] }`, in place of the changes of the same name.
 * `manifest.digest` is what their own copy of it names.
 */
export function lockChanges(world, { name, manifest, pushed, patch, annotate, moveTag, recreate, options }) {
  const { cluster, registry, clock, random } = world;
  const at = (digest) => `${registry.host}/${name}@${digest}`;
  const recent = () => random.pick(pushed.slice(-4)).digest;
  const approve = (digest, more = {}) => {
    const approval = {
      digest,
      at: new Date(clock.now()).toISOString(),
      by: 'admin',
      tagDigest: pushed.at(-1).digest,
      ...more,
    };
    return annotate({ approved: digest, approval: JSON.stringify(approval) });
  };
  const remove = async (pods) => {
    for (const pod of pods) if (pod) await cluster.request('DELETE', podPath(pod));
  };
  const pin = () => JSON.stringify({ original: at(manifest.digest), pinned: at(recent()), by: 'admin' });
  const copySpec = () => {
    manifest.digest = digestIn(cluster.get('catalogsources', NAMESPACE, name).spec.image);
  };
  return {
    approve: [options.gate ? 16 : 1, () => approve(pushed.at(-1).digest)],
    approveEarlier: [3, () => approve(recent())],
    approveNow: [3, () => approve(recent(), { now: true, reason: 'simulated' })],
    revoke: [2, () => annotate({ approved: null, approval: null })],
    pin: [2, () => annotate({ pinned: pin() })],
    unpin: [8, () => annotate({ pinned: null })],
    changeImage: [1, () => annotate({ follow: moveTag() })],
    putBack: [3, () => patch({ spec: { image: at(manifest.digest) } })],
    copySpec: [2, copySpec],
    recreate: [
      0.5,
      () => {
        if (random.chance(0.5)) copySpec();
        return recreate();
      },
    ],
    restart: [8, () => remove(podsOf(cluster, name).filter(isServing))],
    deletePod: [3, () => remove([random.pick(podsOf(cluster, name).filter(isLive))])],
    drain: [2, () => remove(podsOf(cluster, name))],
  };
}
