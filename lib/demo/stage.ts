/** What a demo story needs: a way to narrate, and a way to run commands. */
export interface Stage {
  /** Prints one paragraph of the narration. */
  say(...lines: string[]): void;
  /** Runs a real command against the embedded clusters, and shows its output. */
  run(...args: string[]): Promise<{ status: number; output: string }>;
}
