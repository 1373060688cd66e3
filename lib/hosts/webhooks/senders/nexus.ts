import * as z from 'zod';
import { maybe, type Sender } from '../sender.ts';

export const nexus: Sender = {
  expects: 'the component event of a repository webhook, with "action"',
  signature: { header: 'x-nexus-webhook-signature', algorithm: 'sha1' },
  event: z
    .object({
      action: maybe(z.string()),
      nodeId: maybe(z.string()),
      component: maybe(z.object({ format: z.literal('docker'), name: z.string(), version: z.string() })),
    })
    // Nexus's audit events have no action, so a nodeId is also accepted as proof that the body is an event.
    .refine(({ action, nodeId }) => action || nodeId)
    .transform(({ action, component }) =>
      component && (action === 'CREATED' || action === 'UPDATED')
        ? [{ registry: null, repository: component.name, tag: component.version }]
        : [],
    ),
};
