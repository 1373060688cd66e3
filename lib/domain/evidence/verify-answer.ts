/** What a cluster's `verify` checks say of one operator version. `cause` is a clause of one line. */
export type VerifyAnswer = { kind: 'pass' } | { kind: 'failed' | 'unknown'; check: string; cause: string };

/** A failure wins over an unknown, and an unknown over a pass. Among equals, the first wins. */
export function worstAnswer(answers: VerifyAnswer[]): VerifyAnswer {
  return (
    answers.find(({ kind }) => kind === 'failed') ?? answers.find(({ kind }) => kind === 'unknown') ?? { kind: 'pass' }
  );
}
