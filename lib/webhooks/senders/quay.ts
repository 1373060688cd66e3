import * as z from 'zod';
import { maybeText } from '../fields.ts';
import { splitHost } from '../hints.ts';
import type { Sender } from '../sender.ts';

export const quay: Sender = {
  expects: 'the default body of a repository notification, with "repository" or "docker_url"',
  event: z
    .object({ repository: maybeText, docker_url: maybeText, updated_tags: z.array(maybeText).nullish() })
    .refine((event) => event.repository || event.docker_url)
    .transform(({ repository = '', docker_url, updated_tags }) => {
      const name = docker_url ? splitHost(docker_url) : { registry: null, repository };
      return (updated_tags ?? []).flatMap((tag) => (tag ? [{ ...name, tag }] : []));
    }),
};
