import { html } from 'hono/html';
import { shellWord } from '../../../domain/diagnosis/commands.ts';
import type { ClusterView } from '../board.ts';
import { copyable, type Markup } from './parts.ts';

/**
 * Shows a whole command, aimed at one cluster, with a button that copies it. `what` describes the command for a screen
 * reader.
 */
export function command(
  { name, aim = [] }: Pick<ClusterView, 'name' | 'aim'>,
  what: string,
  ...commands: string[][]
): Markup {
  const lines = commands.map((words) => ['catalog-poller', ...words, ...aim].map(shellWord).join(' '));
  return html`<div class="command">${copyable(lines.join(' &&\n'), `the command to ${what} on ${name}`)}</div>`;
}

/** What the reader's shell needs for a command to reach the cluster. */
export function howToRun({ aim = [] }: Pick<ClusterView, 'aim'>): Markup {
  return aim[0] === '--cluster'
    ? html`Commands need the poller's config file in <code>CATALOG_POLLER_CONFIG</code>.`
    : html`Commands need a kubeconfig whose ${aim[0] === '--context' ? 'context of that name' : 'current context'} is this cluster.`;
}
