import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { SECOND } from '../../base/time.ts';

const MOST_OUTPUT = 1024 * 1024;
const MOST_STDERR = 16 * 1024;
/**
 * How long to wait for more output after the plugin exits. A browser or an agent that the plugin started may keep the
 * pipes open for ever.
 */
const LAST_OUTPUT_WAIT = SECOND;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Launch {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  stdin: 'inherit' | 'ignore';
  stderr: 'inherit' | 'pipe';
  /**
   * The time limit, which is undefined at a terminal. The plugin then stays in our process group, so that it can prompt
   * and Ctrl-C reaches it.
   */
  limitMs: number | undefined;
}

type Outcome = { how: 'done' | 'missing' | 'late' } | { how: 'failed'; why: string };
export type Ending = Outcome & { stdout: string; stderr: string };

/**
 * Runs a credential plugin until it ends. The plugin is stopped if this process exits. The plugin doesn't keep this
 * process alive, so the caller must do that while it waits.
 */
export function runProcess({ command, args, env, stdin, stderr, limitMs }: Launch): Promise<Ending> {
  return new Promise((resolve) => {
    const detached = limitMs !== undefined && process.platform !== 'win32';
    let child: ChildProcess | undefined;
    const output = { stdout: '', stderr: '' };
    const end = (outcome: Outcome): void => {
      clearTimeout(timer);
      forget(stop);
      child?.stdout?.destroy();
      child?.stderr?.destroy();
      resolve({ ...outcome, ...output });
    };
    const stop = (outcome: Outcome = { how: 'failed', why: 'was ended with the poller' }): void => {
      if (child) kill(child, detached);
      end(outcome);
    };
    let timer = limitMs === undefined ? undefined : setTimeout(() => stop({ how: 'late' }), limitMs).unref();
    // Register the cleanup before the plugin starts. Otherwise a signal in between would leave the plugin running.
    remember(stop);
    try {
      child = spawn(command, args, { env, stdio: [stdin, 'pipe', stderr], detached });
    } catch (error) {
      return end(notStarted(error as Error));
    }

    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      output.stdout += text;
      if (output.stdout.length > MOST_OUTPUT) stop({ how: 'failed', why: 'printed more than 1 MiB' });
    });
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      output.stderr = (output.stderr + text).slice(-MOST_STDERR);
    });
    child.on('error', (error) => end(notStarted(error)));
    child.on('exit', (status, signal) => {
      const why = signal ? `was ended by ${signal}` : `exited with status ${status}`;
      const exited = (): void => end(status === 0 ? { how: 'done' } : { how: 'failed', why });
      clearTimeout(timer);
      timer = setTimeout(() => setImmediate(exited), LAST_OUTPUT_WAIT).unref();
      child?.on('close', exited);
    });
    for (const handle of [child, child.stdout as Socket | null, child.stderr as Socket | null]) handle?.unref();
  });
}

function notStarted({ code }: NodeJS.ErrnoException): Outcome {
  return code === 'ENOENT' ? { how: 'missing' } : { how: 'failed', why: `could not be started (${code})` };
}

function kill(child: ChildProcess, wholeGroup: boolean): void {
  if (child.pid === undefined) return;
  try {
    // A plugin at a terminal gets SIGTERM, so that it can turn the terminal's echo back on.
    if (wholeGroup) process.kill(-child.pid, 'SIGKILL');
    else child.kill('SIGTERM');
  } catch {
    // Ignore the error, which means that the plugin has already ended.
  }
}

const running = new Set<() => void>();

function remember(stop: () => void): void {
  if (running.add(stop).size > 1) return;
  process.on('exit', stopAll);
  // Our listener runs first, so that `onSignal` still counts listeners that remove themselves, such as the daemon's.
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
}

function forget(stop: () => void): void {
  if (!running.delete(stop) || running.size > 0) return;
  process.off('exit', stopAll);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

function stopAll(): void {
  for (const stop of running) stop();
}

function onSignal(signal: NodeJS.Signals): void {
  stopAll();
  // Listening for a signal disables its default action. If nothing else listens, send the signal again to end the
  // process.
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}
