// What the pages of the boards are made of.

import { exchange } from './api.js';
import { element, named, plural, tag, toast } from './dom.js';
import { picture } from './picture.js';

const replayMs = 30000;

export const link = (query, ...children) => Object.assign(element('a', '', ...children), { href: `?${new URLSearchParams(query)}` });

export const levelLink = (level, ...children) => link({ level: level.id, version: level.version }, ...children);

export const playerLink = ({ player, name }) => link({ player }, named(name));

export const place = (number) => element('span', `place place-${number}`, `${number}`);

export const live = (entry) => entry.live && Object.assign(tag('race', 'live'), { title: 'The server rode it as it happened, in a race' });

export const figure = (number, label) => element('div', 'figure', element('strong', '', `${number}`), element('span', 'hint', label));

// Writes a time as the game does.
export function clock(ms) {
  const two = (number) => `${Math.floor(number)}`.padStart(2, '0');
  return `${Math.floor(ms / 60000)}:${two(ms / 1000 % 60)}.${two(ms / 10 % 100)}`;
}

export function panel(className, heading, aside, ...children) {
  return element('section', className, element('div', 'heading', element('h2', '', ...[heading].flat()), aside), ...children);
}

// Each column is its class, its heading, and a function that returns what a row has in it.
export function table(rows, columns) {
  const line = (cell) => element('tr', '', ...columns.filter(Boolean).map(cell));
  return element('table', 'board',
    element('thead', '', line(([kind, heading]) => element('th', kind, heading))),
    element('tbody', '', ...rows.map((row) => line(([kind, , fill]) => element('td', kind, ...[fill(row)].flat())))));
}

export function pager(query, name, skip, count, total) {
  if (!skip && total <= count) return null;
  const to = (first, label) => link({ ...Object.fromEntries(query), [name]: first }, label);
  return element('div', 'pager', skip > 0 && to(Math.max(Math.min(skip, total) - count, 0), 'Previous'),
    skip < total && element('span', 'hint', `${skip + 1} to ${Math.min(skip + count, total)} of ${total}`),
    skip + count < total && to(skip + count, 'Next'));
}

export function levelCard(level) {
  const { record } = level;
  const card = levelLink(level, picture(level),
    element('div', 'line', named(level.name), record && element('strong', 'time', clock(record.time_ms))),
    element('div', 'line hint', element('bdi', '', record?.name ?? 'No times yet'),
      record && element('span', '', plural(level.riders, 'rider'))));
  card.className = 'card';
  return card;
}

// A plain link cannot carry a token, nor show a refusal, so a click fetches the file.
async function save(event, run) {
  event.preventDefault();
  try {
    const { headers, body } = await exchange(`replays/${run}`, { waitMs: replayMs });
    const name = decodeURIComponent(headers.get('Content-Disposition').split("''")[1]);
    const file = Object.assign(element('a', ''), { href: URL.createObjectURL(body), download: name });
    file.click();
    setTimeout(() => URL.revokeObjectURL(file.href), replayMs);
    toast(`Saved ${name}`);
  } catch (error) {
    toast(error.message);
  }
}

export const download = ({ run }) => Object.assign(element('a', 'download'), {
  href: `api/replays/${run}`, title: 'Download the replay', ariaLabel: 'Download the replay', onclick: (event) => save(event, run),
});
