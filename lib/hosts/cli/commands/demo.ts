import { systemClock as clock } from '../../../base/clock.ts';
import { playApprovals } from '../../../demo/approval-story.ts';
import { startEmbedded } from '../../../demo/embedded.ts';
import { type EmbeddedFleet, startFleet } from '../../../demo/embedded-fleet.ts';
import { playPromotion } from '../../../demo/promotion-story.ts';
import { playRolls } from '../../../demo/roll-story.ts';
import type { Stage } from '../../../demo/stage.ts';
import { runDaemon } from '../../daemon/daemon.ts';
import { connect } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import { EVERY_MINUTE } from '../flags.ts';
import type { Terminal } from '../terminal.ts';

export type RunCommand = (args: string[], terminal: Terminal) => Promise<ExitStatus>;

export interface DemoFlags {
  serve?: boolean;
  port: number;
}

export async function demo(flags: DemoFlags, terminal: Terminal, runCommand: RunCommand): Promise<ExitStatus> {
  const indented = (text: string): void => terminal.out(text.replace(/^(?=.)/gm, '   '));
  // None of the user's environment, so that no real cluster or registry can be reached.
  const stage = (surroundings: Pick<Terminal, 'env' | 'clock'>): Stage => ({
    say: (text) => terminal.out(`${text}\n\n`),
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
    if (flags.serve) await showPage(flags.port, env, terminal);
    return rolled && promoted && approved ? EXIT.clear : EXIT.waiting;
  } finally {
    await embedded.stop();
  }
}

function showPage(port: number, env: NodeJS.ProcessEnv, terminal: Terminal): Promise<void> {
  const options = {
    fleet: connect({ output: 'table', logFormat: 'json' }, env, clock),
    selection: {},
    schedule: EVERY_MINUTE,
    main: { host: '127.0.0.1', port },
    secret: undefined,
    clock,
    logTo: { write: () => undefined },
  };
  return runDaemon(options, (url) => terminal.out(`The status page is at ${url}/ until you press Ctrl-C.\n`));
}
