import { shellWord } from '../diagnosis/commands.ts';
import { argumentFor } from './catalog.ts';

/** Returns a command in backticks, for a message. `cluster` is the cluster's name in the config file, if there is one. */
export function quotedCommand(words: string[], cluster: string | undefined): string {
  const all = [...words, ...(cluster ? ['--cluster', cluster] : [])];
  return `\`catalog-poller ${all.map(shellWord).join(' ')}\``;
}

/** Like `quotedCommand`, for a command whose first argument is a catalog. */
export function quotedCatalogCommand(
  verb: string,
  catalog: { namespace: string; name: string },
  cluster: string | undefined,
  ...rest: string[]
): string {
  return quotedCommand([verb, argumentFor(catalog), ...rest], cluster);
}
