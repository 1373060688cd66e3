import * as z from 'zod';
import { maybe, type Sender } from '../sender.ts';

const AUTH_HEADER = 'x-jfrog-event-auth';
const MOVE_A_TAG = ['pushed', 'promoted'];

export const jfrog: Sender = {
  expects: 'a predefined Docker webhook, with "domain" and "event_type"',
  secretHeader: AUTH_HEADER,
  signature: { header: AUTH_HEADER, algorithm: 'sha256' },
  event: z
    .object({
      domain: z.string(),
      event_type: z.string(),
      data: maybe(z.object({ image_name: z.string(), tag: z.string() })),
    })
    .transform(({ domain, event_type, data }) => {
      if (domain !== 'docker' || !MOVE_A_TAG.includes(event_type) || !data) return [];
      // Leave out the host and the repository key, because a virtual repository may serve the image under other names.
      return [{ registry: null, repository: data.image_name, tag: data.tag }];
    }),
};
