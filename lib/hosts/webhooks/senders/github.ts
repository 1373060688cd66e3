import * as z from 'zod';
import { splitHost } from '../hints.ts';
import { maybe, maybeText, type Sender } from '../sender.ts';

const taggedContainer = z
  .object({
    name: z.string(),
    namespace: maybeText,
    owner: maybe(z.object({ login: z.string() })),
    package_type: z.string().regex(/^(container|docker)$/i),
    package_version: z.object({
      package_url: maybeText,
      container_metadata: z.object({ tag: z.object({ name: z.string().min(1) }) }),
    }),
  })
  .transform(({ name, namespace, owner, package_version: { package_url, container_metadata } }) => {
    const account = namespace || owner?.login || '';
    const { registry, repository } = splitHost(package_url || `ghcr.io/${account}/${name}`);
    return { registry, repository: repository.replace(/[:@].*/s, ''), tag: container_metadata.tag.name };
  });

export const github: Sender = {
  expects: 'a package or registry_package event',
  signature: { header: 'x-hub-signature-256', algorithm: 'sha256', prefix: 'sha256=' },
  // Detect a form by its body and not by its content type, because curl sends a form's content type even for JSON.
  unwrap: (text) => (text.startsWith('payload=') ? (new URLSearchParams(text).get('payload') ?? '') : text),
  // Every field is optional, because a hook may be subscribed to all of GitHub's events, and those have no field in
  // common.
  event: z
    .object({ action: maybeText, package: maybe(taggedContainer), registry_package: maybe(taggedContainer) })
    .transform((event) => {
      const pushed = event.package ?? event.registry_package;
      return pushed && (event.action === 'published' || event.action === 'updated') ? [pushed] : [];
    }),
};
