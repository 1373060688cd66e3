// Catalogs as someone wrote them, perhaps in a manifest and with mistakes. Unknown fields are kept, because doctor
// reports them. The poller only acts on a catalog that passes the strict schema of its kind.
import * as z from 'zod';
import { part, text } from './lenient.ts';
import { conditions, object, why } from './object-parts.ts';

const wholeSpec = z.preprocess((value) => value ?? {}, z.record(z.string(), z.unknown()));

export const writtenCatalogSource = object('CatalogSource', {
  spec: wholeSpec,
  status: part({
    ...why,
    conditions,
    latestImageRegistryPoll: text,
    connectionState: part({ lastObservedState: text, lastConnect: text }),
  }),
}).loose();

export const writtenClusterCatalog = object('ClusterCatalog', {
  spec: wholeSpec,
  status: part({ conditions, lastUnpacked: text, resolvedSource: part({ image: part({ ref: text }) }) }),
}).loose();
