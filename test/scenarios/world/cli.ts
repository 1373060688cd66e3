import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const CLI = process.env.SCENARIO_CLI ?? fileURLToPath(new URL('../../../dist/cli/catalog-poller.js', import.meta.url));

export function writeKubeconfig(directory, { url, ca, token }) {
  const trust = ca ? { 'certificate-authority-data': btoa(ca) } : { 'insecure-skip-tls-verify': true };
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'scenario',
    contexts: [{ name: 'scenario', context: { cluster: 'scenario', user: 'poller' } }],
    clusters: [{ name: 'scenario', cluster: { server: url, ...trust } }],
    users: [{ name: 'poller', user: { token } }],
  };
  const path = join(directory, `kubeconfig-${randomUUID()}`);
  writeFileSync(path, JSON.stringify(config), { mode: 0o600 });
  return path;
}

/** Runs the built CLI with `env` and nothing else, so it can't find the developer's clusters or credentials. */
export async function runCli(args, env, signal) {
  const began = performance.now();
  const child = spawn(process.execPath, [CLI, ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  signal.addEventListener('abort', () => child.kill('SIGKILL'));
  const [stdout, stderr, [code, killedBy]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return {
    code,
    killedBy,
    stdout,
    stderr,
    seconds: (performance.now() - began) / 1000,
    get items() {
      return JSON.parse(stdout).items;
    },
    /** The record of one catalog. */
    of(name) {
      return this.items.find((item) => item.name === name);
    },
  };
}
