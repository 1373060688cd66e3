import { createTask, type ScheduledTask, type TaskContext, validateDetailed } from 'node-cron';
import { messageOf, PollerError } from '../../base/errors.ts';
import { oneLine, quoted } from '../../base/text.ts';

/**
 * Returns a task, not yet started, that calls `tick` with each scheduled time, however late the call is. `nextAt` gives
 * the next scheduled time.
 */
export function cronTask(
  expression: string,
  tick: (scheduledAt: number) => void,
): { task: ScheduledTask; nextAt(): number | null } {
  const refuse = (why: string): PollerError =>
    new PollerError(
      'usage',
      `The schedule ${quoted(expression)} can't be used (${oneLine(why)}). Write a cron expression such as "*/5 * * * *".`,
    );
  const [problem] = validateDetailed(expression).errors;
  if (problem) throw refuse(problem.message);

  let next: Date | undefined;
  const fire = ({ date }: TaskContext): void => {
    tick(date.getTime());
    [next] = task.getNextRuns(1);
  };
  const task = createTask(expression, fire, { suppressMissedWarning: true });
  // node-cron skips a time that passed while the process was busy or suspended.
  task.on('execution:missed', fire);
  try {
    [next] = task.getNextRuns(1);
  } catch (error) {
    task.destroy();
    throw refuse(messageOf(error));
  }
  return { task, nextAt: () => next?.getTime() ?? null };
}
