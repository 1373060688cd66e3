import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { visible } from '../../../base/text.ts';
import { VERSION } from '../../../base/version.ts';
import { type Markup, utc } from './parts.ts';
import { SCRIPT } from './script.ts';
import { STYLE } from './style.ts';

const allowed = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

export const PAGE_HEADERS = {
  'content-security-policy': `default-src 'none'; style-src ${allowed(STYLE)}; script-src ${allowed(SCRIPT)}; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'`,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

const SECTIONS = [
  ['/', 'Overview'],
  ['/operators', 'Operators'],
];

export function renderNotFound(now: number): Promise<string> {
  const main = html`<h1 class="unknown">No such page</h1>
<p class="panel empty">Nothing has this address. Go to <a href="/">the overview</a>, or to <a href="/operators">the operators</a>.</p>`;
  return frame('No such page', main, now);
}

/**
 * Wraps a page in the frame that all pages share. The script refreshes `#content`. Once refreshes stop, the style shows
 * the `.when-stale` elements.
 */
export async function frame(title: string, main: Markup, now: number, current?: string): Promise<string> {
  const links = SECTIONS.map(
    ([path, label]) => html`<a href="${path}"${path === current && raw(' aria-current="page"')}>${label}</a>`,
  );
  const head = await html`<title>${title} · catalog-poller</title>`;
  const content = await html`<div id="content" data-poller="${VERSION}">
<div role="alert" class="top"><p class="when-stale banner"><b>Stale.</b> This is how things stood at ${utc(now)}.
<span class="scripted">The poller has not answered since, and the page keeps asking.</span>
<span class="unscripted">Without JavaScript the page doesn't renew itself, so reload it.</span></p></div>
<header><div class="masthead"><nav><b>catalog-poller</b>${links}</nav><span class="soft">As of ${utc(now)}</span></div>
</header><main>${main}</main><footer class="soft">Version ${VERSION}</footer></div>`;
  const page = await html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${raw(visible(`${head}`))}
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style></head>
<body>${raw(visible(`${content}`))}<p id="said" role="status"></p>
<script>${raw(SCRIPT)}</script></body></html>`;
  return `${page}`;
}
