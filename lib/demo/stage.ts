/** Where a story is played. */
export interface Stage {
  /** Prints one paragraph of the narration. */
  say(...lines: string[]): void;
  /** Runs a real command against the embedded clusters, and shows its output. */
  run(...args: string[]): Promise<{ status: number; output: string }>;
}
