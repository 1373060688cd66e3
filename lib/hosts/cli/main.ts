#!/usr/bin/env node
import { runProgram } from './program.ts';

// On Node 20 the AWS SDK would print a notice of several lines beside our results.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

// A reader such as `head` may close the pipe early, which must not cut a roll short.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// Turn V8's optimising compiler off for the first two seconds. Most runs of `status` end before optimised code pays
// off, and compiling takes a third of their CPU.
if (process.argv[2] === 'status') {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--no-opt');
  // Let V8's young generation grow quickly. Nearly everything that `status` reads stays in use, so frequent garbage
  // collections would free nothing.
  setFlagsFromString('--semi-space-growth-factor=16');
  setTimeout(() => setFlagsFromString('--opt'), 2000).unref();
}

// V8 would let the heap grow to four times what is live before it collects, which a daemon's memory limit can't afford.
if (process.argv[2] === 'serve') (await import('node:v8')).setFlagsFromString('--heap-growing-percent=30');

process.exitCode = await runProgram(process.argv.slice(2), {
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  env: process.env,
});
