import { update } from './update.ts';

const REFRESH_MS = 5000;
const PATIENCE_MS = 5000;
/** A late answer still counts, so that a slow link is not stale for good. */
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

/** On a timer of its own, since typing puts requests off and cancels them. */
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
  // A hidden tab's timers are slowed, and a sleeping laptop's stop.
  if (Date.now() > staleAt) mark(true);
  const next = await ask(AbortSignal.any([own.signal, AbortSignal.timeout(GIVE_UP_MS)]));
  if (asking !== own) return;
  refreshIn(REFRESH_MS);
  if (!next) return mark(true);
  update(next);
  title = next.title;
  answered();
}

/** Null unless the daemon itself answered, and not a proxy's error page or login. */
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
  // Where the clipboard is closed to the page, as over plain HTTP, the reader is left to press the keys.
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

/** Back loads the page anew, and its scroll position is of no use with the folds shut. */
function rememberFolds({ target }: Event): void {
  if (!(target instanceof Element && target.closest('a'))) return;
  const open = [...document.querySelectorAll('details[open]')].map(({ id }) => id);
  history.replaceState(open, '');
}

root.classList.add('live');
for (const id of history.state ?? []) document.getElementById(id)?.toggleAttribute('open', true);
document.addEventListener('click', rememberFolds);
// A refresh may bring the form, as when a cluster is first read.
document.addEventListener('input', filter);
document.addEventListener('submit', filter);
document.addEventListener('click', copy);
document.addEventListener('visibilitychange', () => document.hidden || refresh());
answered();
refreshIn(REFRESH_MS);
