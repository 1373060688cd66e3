/** One pass's access to the answers that other passes have had. */
export interface AnswerPool {
  /**
   * False if the pass only adds answers and reuses none, because the event that started it may be newer than those
   * answers.
   */
  reuses: boolean;
  /**
   * Records a question that has just been asked. The new answer replaces the earlier one, even if the request fails.
   */
  add(key: string, answer: Promise<unknown>): void;
  /** The latest answer, which may still be on its way. */
  latest(key: string): Promise<unknown> | undefined;
}

/**
 * Keeps the registries' answers until the next scheduled tick, so that clusters whose passes run at different moments
 * need not repeat a question. The first pass of a tick drops all answers, so no answer is older than the tick.
 */
export class TickAnswers {
  readonly #answers = new Map<string, Promise<unknown>>();
  #tick: number | 'start' | undefined;

  /**
   * `tick` identifies the tick that started the pass, if any. Ticks are only compared for equality, so clock skew
   * doesn't matter.
   */
  poolFor(tick: number | 'start' | undefined): AnswerPool | undefined {
    if (tick !== undefined && tick !== this.#tick) {
      this.#answers.clear();
      this.#tick = tick;
    }
    // A CLI command has no ticks, so no later pass would read its answers.
    if (this.#tick === undefined) return undefined;
    return {
      reuses: tick !== undefined,
      add: (key, answer) => void this.#answers.set(key, answer),
      latest: (key) => (tick === undefined ? undefined : this.#answers.get(key)),
    };
  }
}
