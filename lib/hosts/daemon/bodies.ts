import type { Readable } from 'node:stream';
import { MAX_BODY_BYTES } from '../webhooks/receive.ts';

export const BYTES_IN_FLIGHT = 16 * MAX_BODY_BYTES;
/**
 * The memory that a Buffer takes besides its bytes, roughly. Counting it limits a body that is sent one byte at a time.
 */
const CHUNK_COST = 256;

type Unread = 'too-large' | 'crowded-out' | 'cut-off';

interface Reading {
  cost: number;
  end(outcome: Buffer | Unread): void;
}

/**
 * Reads request bodies within one memory budget. When the budget is exceeded, the oldest of the larger bodies is
 * dropped, because a real hook is small and quick.
 */
export class Bodies {
  readonly #readings = new Set<Reading>();
  #cost = 0;

  /** Reads one body, or says why it was dropped. The rest of a dropped body is discarded as it arrives. */
  read(incoming: Readable): Promise<Buffer | Unread> {
    if (incoming.destroyed) return Promise.resolve('cut-off');
    return new Promise((resolve) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const reading: Reading = {
        cost: 0,
        end: (outcome) => {
          if (this.#readings.delete(reading)) this.#cost -= reading.cost;
          chunks.length = 0;
          resolve(outcome);
        },
      };
      this.#readings.add(reading);
      incoming.on('data', (chunk: Buffer) => {
        if (!this.#readings.has(reading)) return;
        size += chunk.length;
        if (size > MAX_BODY_BYTES) return reading.end('too-large');
        chunks.push(chunk);
        this.#charge(reading, chunk.length + CHUNK_COST);
      });
      incoming.on('end', () => reading.end(Buffer.concat(chunks)));
      incoming.on('error', () => reading.end('cut-off'));
    });
  }

  #charge(reading: Reading, cost: number): void {
    reading.cost += cost;
    this.#cost += cost;
    for (const oldest of this.#readings) {
      if (this.#cost <= BYTES_IN_FLIGHT) return;
      if (oldest.cost >= this.#cost / this.#readings.size / 2) oldest.end('crowded-out');
    }
  }
}
