import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';

export const CLI = resolve('dist/cli/catalog-poller.js');

/** Times a whole Node process, which sees only `env`. It must exit with `status`. */
export async function timeNode(args, { env = {}, status = 0 } = {}) {
  const start = performance.now();
  const child = spawn(process.execPath, ['--require', resolve('bench/support/peak.cjs'), ...args], {
    env: { AWS_EC2_METADATA_DISABLED: 'true', ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [[code], stdout, stderr, peak] = await Promise.all([once(child, 'close'), ...child.stdio.slice(1).map(text)]);
  const seconds = (performance.now() - start) / 1000;
  if (code !== status) throw new Error(`${args.join(' ')} exited with ${code}: ${stderr}${stdout.slice(0, 2000)}`);
  return { seconds, peak: Number(peak), stdout, stderr };
}
