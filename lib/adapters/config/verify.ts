import * as z from 'zod';
import { mistakeInQuery } from '../../domain/evidence/verify-query.ts';
import { certificate, nonEmptyText, section } from './fields.ts';

// A URL may hold a password, so no message repeats it.
const address = nonEmptyText.refine(
  (text) => /^https?:\/\//i.test(text) && URL.canParse(text),
  'write it as an https:// or http:// URL',
);

const fields = section({
  name: z.string('give the verify check a name').regex(/^[\w.-]{1,63}$/, 'a name is up to 63 letters, digits and ._-'),
  prometheus: address.optional(),
  query: nonEmptyText.optional(),
  url: address.optional(),
  packages: z
    .array(nonEmptyText, 'write it as a list')
    .min(1, 'list a package, or leave the key out for all')
    .optional(),
  tokenEnv: nonEmptyText.regex(/^[A-Za-z_]\w*$/, 'give the name of an environment variable, not its value').optional(),
  tokenFile: nonEmptyText.optional(),
  /** The name or ARN of a Secrets Manager secret that holds the token. */
  tokenSecret: nonEmptyText.optional(),
  ca: certificate.optional(),
  caFile: nonEmptyText.optional(),
});

export type VerifyCheck = z.infer<typeof fields>;

function mistakeIn(check: VerifyCheck): string | undefined {
  const { prometheus, query, url } = check;
  if (prometheus && url) return 'keep either prometheus or url';
  if (!prometheus && !url) return 'give either prometheus with a query, or url';
  if (prometheus && !query) return 'prometheus needs a query';
  if (url && query) return 'a query works only with prometheus, not with url';
  if (check.ca && check.caFile) return 'keep either ca or caFile';
  const tokens = [check.tokenEnv, check.tokenFile, check.tokenSecret].filter(Boolean);
  if (tokens.length > 1) return 'keep only one of tokenEnv, tokenFile and tokenSecret';
  const target = prometheus ?? url ?? '';
  if (!URL.canParse(target)) return undefined;
  const { username, password, pathname } = new URL(target);
  if (tokens.length > 0 && (username || password)) return 'keep either the token or the user and password in the URL';
  if (prometheus && /\/api\/v1(\/query)?\/*$/.test(pathname))
    return 'prometheus is the address of the server. Leave out /api/v1 and what follows';
  return undefined;
}

export const verifyChecks = z
  .array(fields, 'list the verify checks here')
  .superRefine((checks, context) => {
    const seen = new Set<string>();
    for (const [index, check] of checks.entries()) {
      const report = (message: string | undefined, ...key: string[]): void => {
        if (message) context.addIssue({ code: 'custom', path: [index, ...key], message });
      };
      report(mistakeIn(check));
      report(mistakeInQuery(check.query ?? ''), 'query');
      if (seen.has(check.name)) report(`"${check.name}" is used twice`, 'name');
      seen.add(check.name);
    }
  })
  .default([]);
