import { episodesIn, NAMESPACE, stateIn } from '../world/objects.ts';

const KEPT = 50;
const IDLE_KEPT = 10;

const key = (episode) => `${episode.openedAt} ${episode.runningImageID}`;
const isRoll = ({ outcome }) => outcome.startsWith('rolled');

/** Only a full history loses an episode, and rebuilds of the same content don't push real rolls out. */
export function watchHistory({ cluster, count }, violate) {
  return {
    write({ method, resource, object, body }) {
      const before = resource === 'configmaps' && stateIn(object);
      if (!before) return;
      const { name, uid } = before.catalog;
      if (uid !== cluster.get('catalogsources', NAMESPACE, name)?.metadata.uid) return;
      const after = method === 'PUT' ? episodesIn(stateIn(body)) : [];
      if (after.at(-1)?.outcome === 'pinned' && before.openEpisode) count('episode closed by a pin');

      const kept = new Set(after.map(key));
      const lost = episodesIn(before).filter((episode) => !kept.has(key(episode)));
      if (lost.length === 0) return;
      count('full history');
      // One write may close an episode and open the next, so it adds at most two.
      if (after.length < KEPT || lost.length > 2) return violate(name, 'an episode was lost');
      const left = episodesIn(before).filter((episode) => episode.closedAt && !lost.includes(episode));
      const idle = left.filter((episode) => !isRoll(episode));
      for (const episode of lost) {
        if (isRoll(episode) && idle.length > IDLE_KEPT) {
          violate(name, 'a roll was pushed out of history by episodes that changed nothing');
        }
        if ((isRoll(episode) ? left : idle).some(({ openedAt }) => openedAt < episode.openedAt)) {
          violate(name, 'an episode was lost before an older one');
        }
      }
    },
  };
}
