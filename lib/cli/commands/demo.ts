import { startEmbedded } from '../../demo/embedded.ts';
import { playStory } from '../../demo/story.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { Terminal } from '../terminal.ts';

export type RunCommand = (args: string[], terminal: Terminal) => Promise<ExitStatus>;

export async function demo(terminal: Terminal, runCommand: RunCommand): Promise<ExitStatus> {
  const embedded = await startEmbedded({
    autoTickMs: 100,
    registry: { forgetOldDigests: true },
  });
  const indented = (text: string): void => terminal.out(text.replace(/^(?=.)/gm, '   '));
  // None of the user's environment, so that no real cluster or registry can be reached.
  const inner: Terminal = { out: indented, err: indented, env: { KUBECONFIG: embedded.kubeconfigPath } };
  try {
    const asClaimed = await playStory(embedded, {
      say: (text) => terminal.out(`${text}\n\n`),
      async run(...args) {
        indented(`$ catalog-poller ${args.join(' ')}\n`);
        await runCommand(args, inner);
        terminal.out('\n');
      },
    });
    return asClaimed ? EXIT.clear : EXIT.waiting;
  } finally {
    await embedded.stop();
  }
}
