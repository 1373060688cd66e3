import { html } from 'hono/html';
import { formatDuration, timestamp } from '../../../base/time.ts';
import { fingerprint, shortDigest } from '../../../domain/image/digest.ts';
import type { Subject } from '../../../domain/record/records.ts';
import type { Standing } from './standing.ts';

/** The `html` tag escapes every value put in it, except other markup. */
export type Markup = ReturnType<typeof html>;

export function badge({ tone, label }: Standing): Markup {
  return html`<span class="badge ${tone}">${label}</span>`;
}

export function digest(value: string | null | undefined): Markup {
  return value ? html`<code>${shortDigest(value)}</code>` : html`<span>unknown</span>`;
}

export function copyable(text: string, what: string): Markup {
  return html`<span class="copy"><code>${text}</code><button type="button" class="scripted" aria-label="Copy ${what}">Copy</button></span>`;
}

/** The one way in which the page writes a time. */
export function moment(time: number, now: number): Markup {
  const distance = time > now ? `in ${formatDuration(time - now)}` : `${formatDuration(now - time)} ago`;
  return html`<time datetime="${timestamp(time)}">${utc(time)} <span class="distance">(${distance})</span></time>`;
}

/** Rewrites the times in a message into the page's format. Messages use ISO 8601, because they also go to the log. */
export function prose(text: string): string {
  return text.replace(/\b(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)(?:\.\d+)?Z/g, '$1 $2 UTC');
}

export function operatorLink(name: string, text = name): Markup {
  return html`<a href="/operators/${encodeURIComponent(name)}">${text}</a>`;
}

export function utc(time: number): string {
  return prose(timestamp(time));
}

/** Makes an element's id. A refresh uses these ids to match old elements with new ones. */
export function idOf(...parts: string[]): string {
  return `i${fingerprint(...parts)}`;
}

export function pathOf({ cluster, namespace, name }: Subject): string {
  return `/catalogs/${[cluster, namespace || '-', name].map(encodeURIComponent).join('/')}`;
}

export function nameOf({ namespace, name }: Pick<Subject, 'namespace' | 'name'>): string {
  return namespace ? `${namespace}/${name}` : name;
}

export function fold(id: string, summary: Markup, content: Markup | Markup[], open = false): Markup {
  return html`<details id="${id}" data-open="${`${open}`}"${open ? ' open' : ''}><summary>${summary}</summary>${content}</details>`;
}
