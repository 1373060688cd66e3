import { update } from './update.ts';

const REFRESH_MS = 5000;
const PATIENCE_MS = 5000;
/**
 * An answer that comes after PATIENCE_MS is still used, so that the page doesn't stay stale for ever on a slow link.
 */
const GIVE_UP_MS = 20_000;
const TYPING_MS = 150;

const root = document.documentElement;
let title = document.title;
let staleAt = 0;
let staleTimer: number | undefined;
let timer: number | undefined;
let asking: AbortController | undefined;

function mark(stale: boolean): void {
  root.classList.toggle('stale', stale);
  document.title = stale ? `Stale: ${title}` : title;
}

/**
 * Marks the page as fresh, and sets when it turns stale. That needs its own timer, because typing delays and cancels
 * requests.
 */
function answered(): void {
  staleAt = Date.now() + REFRESH_MS + PATIENCE_MS;
  clearTimeout(staleTimer);
  staleTimer = setTimeout(mark, REFRESH_MS + PATIENCE_MS, true);
  mark(false);
}

function refreshIn(ms: number): void {
  clearTimeout(timer);
  timer = setTimeout(refresh, ms);
}

async function refresh(): Promise<void> {
  asking?.abort();
  const own = new AbortController();
  asking = own;
  // The timer may not have fired. Browsers slow the timers of a hidden tab, and timers stop while a laptop sleeps.
  if (Date.now() > staleAt) mark(true);
  const next = await ask(AbortSignal.any([own.signal, AbortSignal.timeout(GIVE_UP_MS)]));
  if (asking !== own) return;
  refreshIn(REFRESH_MS);
  if (!next) return mark(true);
  update(next);
  title = next.title;
  answered();
}

/**
 * Fetches the page again. Returns null unless the daemon itself answered, so a proxy's error page or login page is
 * ignored.
 */
async function ask(signal: AbortSignal): Promise<Document | null> {
  try {
    const answer = await fetch(location.pathname + location.search, { signal });
    const next = new DOMParser().parseFromString(await answer.text(), 'text/html');
    return next.querySelector('#content[data-poller]') ? next : null;
  } catch {
    return null;
  }
}

function filter(event: Event): void {
  event.preventDefault();
  const fields = [...new FormData(document.forms[0])].filter(([, value]) => value !== '');
  const query = `${new URLSearchParams(fields as [string, string][])}`;
  history.replaceState(null, '', query ? `?${query}` : location.pathname);
  refreshIn(TYPING_MS);
}

async function copy({ target }: Event): Promise<void> {
  const source = target instanceof HTMLButtonElement && target.closest('.copy')?.querySelector('code');
  if (!source) return;
  // Select the text first. If the page may not use the clipboard, for example over plain HTTP, the reader can then copy
  // it by hand.
  document.getSelection()?.selectAllChildren(source);
  const said = document.getElementById('said') as HTMLElement;
  try {
    await navigator.clipboard.writeText(source.textContent);
    said.textContent = 'Copied.';
  } catch {
    said.textContent = 'The text is selected. Copy it with your keyboard or menu.';
  }
  setTimeout(() => said.replaceChildren(), 3000);
}

/**
 * Saves which <details> are open before a link is followed. The Back button loads the page anew, and the old scroll
 * position fits only if the same ones are open.
 */
function rememberFolds({ target }: Event): void {
  if (!(target instanceof Element && target.closest('a'))) return;
  const open = [...document.querySelectorAll('details[open]')].map(({ id }) => id);
  history.replaceState(open, '');
}

root.classList.add('live');
for (const id of history.state ?? []) document.getElementById(id)?.toggleAttribute('open', true);
document.addEventListener('click', rememberFolds);
// Listen on the document, because a refresh may add the form later, for example when a cluster is first read.
document.addEventListener('input', filter);
document.addEventListener('submit', filter);
document.addEventListener('click', copy);
document.addEventListener('visibilitychange', () => document.hidden || refresh());
answered();
refreshIn(REFRESH_MS);
