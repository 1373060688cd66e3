/** One pass's access to the answers that other passes have had. */
export interface AnswerPool {
  /** False if the pass only adds answers, because its cause may be newer than any of them. */
  reuses: boolean;
  /** Call it with a question that has just been asked. It replaces the earlier answer, even if it fails. */
  add(key: string, answer: Promise<unknown>): void;
  /** The latest answer, which may still be on its way. */
  latest(key: string): Promise<unknown> | undefined;
}

/**
 * Keeps the registries' answers from one scheduled tick to the next, so that clusters whose passes are spread over
 * that time need not repeat a question. The first pass of a tick drops them all, so none is older than its tick.
 */
export class TickAnswers {
  readonly #answers = new Map<string, Promise<unknown>>();
  #tick: number | 'start' | undefined;

  /** `tick` names the tick that caused the pass, if one did. It is only compared, so no clock has to be right. */
  poolFor(tick: number | 'start' | undefined): AnswerPool | undefined {
    if (tick !== undefined && tick !== this.#tick) {
      this.#answers.clear();
      this.#tick = tick;
    }
    // A command has no ticks, so nothing would read its answers.
    if (this.#tick === undefined) return undefined;
    return {
      reuses: tick !== undefined,
      add: (key, answer) => void this.#answers.set(key, answer),
      latest: (key) => (tick === undefined ? undefined : this.#answers.get(key)),
    };
  }
}
