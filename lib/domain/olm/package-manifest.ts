import * as z from 'zod';
import { list, part, text } from './lenient.ts';
import { object } from './object-parts.ts';

export const packageManifest = object('PackageManifest', {
  status: part({
    catalogSource: text,
    catalogSourceNamespace: text,
    defaultChannel: text,
    channels: list(z.object({ name: text, currentCSV: text, entries: list(z.object({ name: text })) })),
  }),
});
