import { html } from 'hono/html';
import type { EvidenceStanding } from '../../../domain/evidence/standing.ts';
import { changesMajorVersion, type OperatorChange } from '../../../domain/release/release.ts';
import { badge, fold, idOf, type Markup, operatorLink, prose } from './parts.ts';
import type { Tone } from './standing.ts';

/** How many new rights are shown before the rest are folded away. Admin rights are always shown. */
const RIGHTS_SHOWN = 2;
const EVIDENCE_TONES: Record<EvidenceStanding['status'], Tone> = {
  failed: 'bad',
  untested: 'warn',
  soaking: 'busy',
  proven: 'good',
};
const HARM_TONES = { new: 'bad', unknown: 'warn', old: 'warn' } as const;

/** Every change of a release, however many there are. */
export function changesTable(id: string, changes: OperatorChange[]): Markup | null {
  if (changes.length === 0) return null;
  const row = (change: OperatorChange, at: number): Markup =>
    html`<tr><th scope="row">${operatorLink(change.package)}${change.namespace && html` <span class="soft">in ${change.namespace}</span>`}</th>
${cell('Change', whatChanges(change))}${cell('Evidence', evidence(change))}${cell('New rights', rights(idOf(id, 'rights', `${at}`), change))}</tr>`;
  return html`<table class="grid changes"><thead><tr><th scope="col">Operator</th><th scope="col">Change</th><th scope="col">Evidence</th><th scope="col">New rights</th></tr></thead>
<tbody>${changes.map(row)}</tbody></table>`;
}

/** On a narrow screen a row becomes a column, and each cell shows its own heading. */
export function cell(heading: string, content: Markup | Markup[] | string): Markup {
  return html`<td><b class="narrow soft">${heading}</b>${content}</td>`;
}

function labelOf(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll('-', ' ');
}

function whatChanges(change: OperatorChange): Markup {
  const { from, to, outcome, harm, message } = change;
  const versions = to ? `${from ?? 'not installed'} → ${to}` : from ? `stays at ${from}` : 'not installed';
  return html`<p class="marks"><b>${versions}</b> ${harm && badge({ tone: HARM_TONES[harm], label: harm === 'unknown' ? 'Harm unknown' : labelOf(outcome) })}
${changesMajorVersion(change) && badge({ tone: 'warn', label: 'Major version' })}</p>${message && html`<p class="soft">${prose(message)}</p>`}`;
}

export function harmBadge({ outcome }: OperatorChange): Markup {
  return badge({ tone: HARM_TONES.new, label: labelOf(outcome) });
}

export function evidenceBadge({ status }: EvidenceStanding): Markup {
  return badge({ tone: EVIDENCE_TONES[status], label: labelOf(status) });
}

function evidence({ evidence, to }: OperatorChange): Markup {
  if (!evidence)
    return html`<p class="soft">${to ? 'No evidence was asked of an upstream cluster.' : 'Nothing new is installed.'}</p>`;
  return html`<p>${evidenceBadge(evidence)}</p><p class="soft">${evidence.text}</p>`;
}

function rights(id: string, { newRights, to }: OperatorChange): Markup {
  if (!newRights) return html`<p class="soft">${to ? 'Not checked' : 'None'}</p>`;
  if (newRights.length === 0) return html`<p>None</p>`;
  const item = ({ description, admin }: (typeof newRights)[number]): Markup =>
    html`<li>${admin && html`<b class="bad tinted">Admin:</b> `}${description}</li>`;
  const sorted = newRights.toSorted((a, b) => Number(b.admin) - Number(a.admin));
  const rest = sorted.splice(Math.max(RIGHTS_SHOWN, sorted.filter(({ admin }) => admin).length));
  return html`<ul class="bullets">${sorted.map(item)}</ul>${rest.length > 0 && fold(id, html`${rest.length} more`, html`<ul class="bullets">${rest.map(item)}</ul>`)}`;
}
