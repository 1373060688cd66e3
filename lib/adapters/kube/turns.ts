import pLimit from 'p-limit';
import { SECOND } from '../../base/time.ts';

const CLUSTERS_AT_ONCE = 4;
/** A read gives up its turn once the process has been idle for this long, so that a slow cluster delays no other. */
const IDLE_LIMIT = SECOND;

export type InTurn = <T>(read: () => Promise<T>) => Promise<T>;

/**
 * Limits how many clusters' large lists are in memory at once. Waiting for a turn doesn't count towards a request's
 * timeout.
 */
export function turns(): InTurn {
  const limit = pLimit(CLUSTERS_AT_ONCE);
  return (read) =>
    new Promise((resolve, reject) => {
      void limit(async () => {
        const start = performance.eventLoopUtilization();
        let timer: NodeJS.Timeout | undefined;
        const slow = new Promise<void>((giveUp) => {
          timer = setInterval(() => {
            const { idle } = performance.eventLoopUtilization(start);
            if (idle >= IDLE_LIMIT) giveUp();
          }, IDLE_LIMIT / 4);
        });
        await Promise.race([Promise.resolve().then(read).then(resolve, reject), slow]);
        clearInterval(timer);
      });
    });
}
