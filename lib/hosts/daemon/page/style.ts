/** With no script to renew it, a page goes stale by itself after this long. */
const UNSCRIPTED_LASTS = '60s';

export const STYLE = `
:root {
  color-scheme: light dark; scroll-padding-top: 5rem;
  --page: #f5f6f8; --panel: #fff; --ink: #1a1f29; --soft: #565f6e; --line: #d9dde4; --edge: #7b8494;
  --bad: #b0202a; --warn: #855000; --busy: #1757b5; --good: #13683b; --newest: #5b36b8;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1217; --panel: #181c24; --ink: #e7eaf0; --soft: #a3adbc; --line: #2f3643;
    --bad: #ff8a8a; --warn: #f0b84f; --busy: #82b4ff; --good: #5fd394; --newest: #c3adff;
  }
}
.bad { --tone: var(--bad) } .warn { --tone: var(--warn) } .busy { --tone: var(--busy) } .good { --tone: var(--good) }
.ask { --tone: var(--newest) } .unknown, .quiet { --tone: var(--soft) }

* { box-sizing: border-box; margin: 0; min-width: 0 }
body {
  max-width: 70rem; margin: auto; padding: 1rem 1.5rem; background: var(--page); color: var(--ink);
  font: 0.875rem/1.45 Inter, system-ui, sans-serif; overflow-wrap: anywhere;
}
ul, ol { padding: 0; list-style: none }
code { font: 0.95em ui-monospace, Menlo, Consolas, "Liberation Mono", monospace }
b, h1, h2 { font-weight: 600 }
a { color: inherit; text-decoration-color: var(--edge); text-underline-offset: 0.2em }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px }
h1 { margin: 1.1rem 0 0.6rem; font-size: 1.65rem; line-height: 1.2; letter-spacing: -0.02em }
h1::before {
  content: ""; display: inline-block; width: 0.55em; height: 0.55em; margin: 0 0.45em 0.08em 0;
  border-radius: 50%; background: var(--tone);
}
h2 { margin: 1.4rem 0 0.5rem; font-size: 1rem }
h2 .soft { margin-left: 0.4rem; font-size: 0.875rem; font-weight: 400 }
.soft, dt, label { color: var(--soft) }
.tinted, .outcome { color: var(--tone); font-weight: 600 }
.masthead, .tally, .marks { display: flex; flex-wrap: wrap; gap: 0.4rem; align-items: center }
.masthead { justify-content: space-between; padding-bottom: 0.6rem; border-bottom: 1px solid var(--line) }
nav { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: center }
nav a { padding: 0.4rem 0 } nav [aria-current] { box-shadow: 0 2px var(--ink); text-decoration: none }
nav a:not([aria-current]) { color: var(--soft) }
.tally { margin-bottom: 1rem }
footer { margin-top: 1.25rem; font-size: 0.8rem }

.badge, .chip { display: inline-block; padding: 0.15rem 0.6rem; border-radius: 1rem; font-size: 0.8rem; white-space: nowrap }
.badge { color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, var(--panel)); font-weight: 600 }
a.badge { padding-block: 0.25rem; text-decoration-color: currentColor }
.panel { margin-bottom: 0.5rem; padding: 0.75rem 1rem; border: 1px solid var(--line); border-radius: 8px; background: var(--panel) }
.empty { padding: 1.5rem 1rem; text-align: center; color: var(--soft) }
.notice, .notice-text { box-shadow: inset 3px 0 var(--tone); background: color-mix(in srgb, var(--tone) 5%, var(--panel)) }
.notice { display: grid; grid-template-columns: 8.5rem 1fr; gap: 0.35rem 0.75rem; align-items: start; justify-items: start }
.notice > div { width: 100% }
.notice h2 { margin: 0; font-size: 0.95rem }
pre { margin: 0.3rem 0; white-space: pre-wrap }
summary { padding: 0.2rem 0; cursor: pointer }

form { display: flex; flex-wrap: wrap; gap: 0.5rem; align-items: end; margin-bottom: 0.6rem }
form p { flex: 1 1 8rem } form .wide { flex: 4 1 16rem }
label { display: block; font-size: 0.78rem }
input, select, button {
  padding: 0 0.6rem; border: 1px solid var(--edge); border-radius: 6px; background: var(--panel); color: inherit; font: inherit;
}
input, select, form button { height: 2.1rem } input, select { width: 100% }
.copy { display: flex; gap: 0.6rem; align-items: center }
.note .copy { flex-direction: column; align-items: start }
.copy code { user-select: all; white-space: pre-wrap }
.copy button { flex: none; min-width: 3.5rem; min-height: 2.75rem; font-size: 0.8rem; cursor: pointer }
@media (min-width: 56rem) and (not (any-pointer: coarse)) { .copy button { min-height: 2rem } }
.command { margin-top: 0.35rem; padding: 0.3rem 0.3rem 0.3rem 0.7rem; border: 1px solid var(--line); border-radius: 6px; background: var(--page) }
.command .copy { justify-content: space-between } .command code { font-size: 0.78rem; line-height: 1.4 }
#said:not(:empty) { position: fixed; inset: auto 1rem 1rem auto; padding: 0.5rem 1rem; border-radius: 6px; background: var(--ink); color: var(--page) }

.catalogs { padding: 0 }
.catalogs li + li, .catalogs details li { border-top: 1px solid var(--line) }
.row, .catalogs summary { padding: 0.3rem 1rem }
.row { display: grid; grid-template-columns: 10rem 1fr 14rem 12rem; gap: 0 0.75rem; align-items: baseline; justify-items: start }
.row > a { padding: 0.15rem 0; font-weight: 600 } .row > a .soft { font-weight: 400 }
.row .note { grid-column: 2 / -1 }
.facts { font-size: 0.8rem } .facts span + span::before { content: "· " }
.catalogs summary { position: relative; padding-left: 11.75rem; min-height: 2.2rem; padding-top: 0.45rem }
.catalogs summary .badge { position: absolute; top: 0.35rem; left: 1rem }
.note { display: block } .note b { color: var(--soft) }
.catalogs details ul { background: color-mix(in srgb, var(--page) 50%, var(--panel)) }
dl > div { display: grid; grid-template-columns: 8.5rem 1fr; gap: 0 0.75rem; padding: 0.15rem 0; align-items: baseline }

.decision { box-shadow: inset 3px 0 var(--tone) }
.decision-body { display: grid; gap: 0.5rem; margin-top: 0.4rem }
.decision-body > .command { margin-top: 0 }
.decision-body > p > b + .soft { display: block; font-size: 0.8rem }
.waits { display: flex; flex-wrap: wrap; gap: 0 0.75rem } .waits ol { flex: 1 1 16rem; list-style-type: decimal }
.waits ol:has(> :only-child) { padding: 0; list-style: none }
.bullets { padding-left: 1.2rem; list-style: disc }
.names-list a, .grid th a, h3 a { display: inline-block; min-width: 1.5rem; padding: 0.15rem 0 }
.flush { padding: 0 }
.grid { width: 100%; border-collapse: collapse; table-layout: fixed }
.grid th, .grid td { padding: 0.4rem 0.7rem; text-align: left; vertical-align: baseline }
.grid th { font-weight: 600 } .grid th .soft { display: block; font-weight: 400 }
.grid thead th { color: var(--soft); font-size: 0.8rem }
.grid tbody tr { border-top: 1px solid var(--line) }
.grid td .marks + p { margin-top: 0.2rem }
.grid td .soft { font-size: 0.8rem } .grid .badge { white-space: normal }
.changes { border: 1px solid var(--line) } .changes thead th:first-child { width: 17% } .changes thead th:last-child { width: 24% }
#installs thead th:last-child { width: 34% }
.pending { margin-top: 0.2rem }
.narrow { display: none }
h3 { margin-bottom: 0.3rem; font-size: 0.95rem }

.release figcaption { margin-bottom: 0.6rem }
.stages { display: flex; gap: 1.75rem; align-items: start }
.stages > li { position: relative; flex: 1 }
.stages > li + li::before { content: "→" / ""; position: absolute; top: 1.3rem; left: -1.4rem; font-size: 1.1rem; color: var(--soft) }
.release ul, .operator > ul { display: grid; gap: 0.5rem }
.at-once ul { grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr)) }
.box { display: grid; gap: 0.3rem; align-content: start; padding: 0.5rem 0.7rem 0.6rem; border: 1px solid var(--line); border-top: 3px solid var(--tone); border-radius: 6px }
.box .soft { font-size: 0.8rem }
.box summary { padding: 0 } .box summary .soft { display: block }
.names a { display: inline-block; margin-right: 0.5rem; min-width: 1.5rem; padding: 0.15rem 0; font-weight: 600 }
.chip { border: 1px solid var(--edge); border-radius: 4px; padding-inline: 0.4rem; white-space: normal }
.chip.newest { border-color: var(--newest); background: var(--newest); color: var(--panel) }
.soak progress { display: block; width: 100%; accent-color: var(--busy) }

.timeline li { display: grid; grid-template-columns: 12rem 1fr }
.timeline li > div { position: relative; padding: 0.3rem 0 0.3rem 1rem; border-left: 1px solid var(--line) }
.timeline li > div::before {
  content: ""; position: absolute; top: 0.65rem; left: -5px; width: 9px; height: 9px;
  border-radius: 50%; background: var(--tone);
}
.when { padding-block: 0.3rem; font-size: 0.8rem } .when .distance { display: block }

.top { position: sticky; top: 0; z-index: 1 }
.banner { margin-bottom: 0.5em; padding: 0.7em 1em; border-radius: 8px; background: #ffd666; color: #1a1f29; text-align: center }
.live .unscripted, .live:not(.stale) .when-stale, :root:not(.live) .scripted { display: none }
:root.stale { --good: var(--soft); --busy: var(--soft); --newest: var(--soft) }
:root:not(.live) { animation: grey 0s ${UNSCRIPTED_LASTS} forwards }
:root:not(.live) .when-stale { visibility: hidden; font-size: 0; animation: appear 0s ${UNSCRIPTED_LASTS} forwards }
@keyframes grey { to { --good: var(--soft); --busy: var(--soft); --newest: var(--soft) } }
@keyframes appear { to { visibility: visible; font-size: 1em } }

@media (max-width: 56rem) {
  body { padding: 0.75rem }
  h1 { font-size: 1.35rem }
  .panel:not(.catalogs, .flush) { padding-inline: 0.75rem }
  .notice, dl > div { grid-template-columns: 1fr }
  .row { display: flex; flex-wrap: wrap; gap: 0.1rem 0.6rem; padding: 0.5rem 0.75rem }
  .row .note { width: 100% }
  .catalogs summary { padding: 0.5rem 0.75rem } .catalogs summary .badge { position: static }
  .stages { flex-direction: column; align-items: stretch }
  .stages > li + li::before { content: "↓" / ""; top: -1.7rem; left: 50% }
  .timeline li { grid-template-columns: 5.75rem 1fr }
  .grid, .grid tbody, .grid tr, .grid th, .grid td, .narrow { display: block } .grid thead { display: none }
  .grid tbody tr:first-child { border-top: 0 } .grid td { padding-top: 0 }
  .flush .grid td { display: grid; grid-template-columns: 5rem 1fr; gap: 0 0.5rem; align-items: baseline }
  .flush td > .narrow { grid-row: span 9 } .flush td > :not(.narrow) { grid-column: 2 }
  .when { padding-right: 0.5rem }
}
`;
