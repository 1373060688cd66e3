import { setTimeout as pause } from 'node:timers/promises';
import { playApprovals } from '../../../demo/approval-story.ts';
import { startEmbedded } from '../../../demo/embedded.ts';
import { type EmbeddedFleet, startFleet } from '../../../demo/embedded-fleet.ts';
import { startPageFleet } from '../../../demo/page-story.ts';
import { playPromotion } from '../../../demo/promotion-story.ts';
import { playRolls } from '../../../demo/roll-story.ts';
import type { Stage } from '../../../demo/stage.ts';
import { runDaemon } from '../../daemon/daemon.ts';
import { connect } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { Terminal } from '../terminal.ts';

export type RunCommand = (args: string[], terminal: Terminal) => Promise<ExitStatus>;

export interface DemoFlags {
  serve?: boolean;
  port: number;
}

export async function demo(flags: DemoFlags, terminal: Terminal, runCommand: RunCommand): Promise<ExitStatus> {
  const indented = (text: string): void => terminal.out(text.replace(/^(?=.)/gm, '   '));
  // The commands get none of the user's environment, so that they can't reach a real cluster or registry.
  const stage = (surroundings: Pick<Terminal, 'env' | 'clock'>): Stage => ({
    say: (...lines) => terminal.out(`${lines.join('\n')}\n\n`),
    async run(...args) {
      let output = '';
      const show = (text: string): void => {
        output += text;
        indented(text);
      };
      indented(`$ catalog-poller ${args.join(' ')}\n`);
      const status = await runCommand(args, { out: show, err: show, ...surroundings });
      terminal.out('\n');
      return { status, output };
    },
  });
  const onNewFleet = async (play: (fleet: EmbeddedFleet, stage: Stage) => Promise<boolean>): Promise<boolean> => {
    const fleet = await startFleet();
    return play(fleet, stage({ env: { CATALOG_POLLER_CONFIG: fleet.configPath }, clock: fleet.clock })).finally(
      fleet.stop,
    );
  };

  const embedded = await startEmbedded({ autoTickMs: 100, registry: { forgetOldDigests: true } });
  const env = { KUBECONFIG: embedded.kubeconfigPath };
  try {
    const rolled = await playRolls(embedded, stage({ env }));
    const promoted = await onNewFleet(playPromotion);
    const approved = await onNewFleet(playApprovals);
    if (flags.serve) await showPage(flags.port, terminal, runCommand);
    return rolled && promoted && approved ? EXIT.clear : EXIT.waiting;
  } finally {
    await embedded.stop();
  }
}

async function showPage(port: number, terminal: Terminal, runCommand: RunCommand): Promise<void> {
  const silent = { out: () => undefined, err: () => undefined };
  const fleet = await startPageFleet(({ configPath, clock }) =>
    runCommand(['sync'], { ...silent, env: { CATALOG_POLLER_CONFIG: configPath }, clock }),
  );
  const { configPath, clock } = fleet;
  const options = {
    fleet: connect({ output: 'table', logFormat: 'json' }, { CATALOG_POLLER_CONFIG: configPath }, clock),
    selection: {},
    schedule: '*/10 * * * * *',
    main: { host: '127.0.0.1', port },
    secret: undefined,
    clock,
    logTo: { write: () => undefined },
  };
  let serving = true;
  // OLM goes on working, so that an approval from another terminal has its effect.
  const olm = (async (): Promise<void> => {
    for (; serving; await pause(1000)) await fleet.sweep();
  })();
  const announce = (url: string): void =>
    terminal.out(
      `The status page is at ${url}/ until you press Ctrl-C. It shows three new clusters, with releases that await approval.\n` +
        `To try the page's commands in another terminal, first run: export CATALOG_POLLER_CONFIG=${configPath}\n`,
    );
  await runDaemon(options, announce).finally(async () => {
    serving = false;
    await olm;
    await fleet.stop();
  });
}
