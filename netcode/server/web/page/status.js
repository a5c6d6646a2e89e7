// The players and the levels being ridden.

import { request, session } from './api.js';
import { propose, run } from './console.js';
import { byId, element, plural } from './dom.js';

const refreshMs = 2000;
const rows = new Map(); // by id, kept so that a refresh takes no click or focus away
let timer;
let asked = 0;

async function refresh() {
  clearTimeout(timer);
  const turn = ++asked;
  const status = await request(`status?find=${encodeURIComponent(byId('find').value)}`).catch(() => null);
  if (turn !== asked) return;
  byId('health').textContent = status ? 'Online' : 'Not answering';
  byId('health').className = status ? 'good' : 'bad';
  if (status) show(status);
  if (!document.hidden) timer = setTimeout(refresh, refreshMs);
}

function show(status) {
  document.title = `${status.name} · Berm`;
  byId('name').textContent = status.name;
  byId('about').textContent = ` · up ${duration(status.uptime_s)} · Berm ${status.version}`;
  byId('player-count').textContent = status.riders;
  byId('level-count').textContent = status.levels.length;
  showPlayers(status);
  const most = status.levels[0]?.riders;
  byId('levels').replaceChildren(...status.levels.map((level) => levelRow(level, most)));
  byId('levels-note').textContent = most ? '' : 'Nobody is on a level.';
}

function duration(seconds) {
  const [days, hours, minutes] = [seconds / 86400, seconds / 3600 % 24, seconds / 60 % 60].map(Math.floor);
  if (days) return `${days} d ${hours} h`;
  return hours ? `${hours} h ${minutes} min` : `${minutes} min`;
}

function showPlayers({ players, clients, found }) {
  // A row for each seat, with what it shares with the others at its machine.
  const riders = players.flatMap((player) => player.seats.map((seat) => ({ ...player, muted: false, ...seat })));
  const present = new Set(riders.map((rider) => rider.id));
  for (const [id, row] of rows) {
    if (present.has(id)) continue;
    row.remove();
    rows.delete(id);
  }
  riders.forEach((player, place) => {
    if (!rows.has(player.id)) rows.set(player.id, playerRow(player.id));
    const row = rows.get(player.id);
    const there = byId('players').rows[place] ?? null;
    if (there !== row) byId('players').insertBefore(row, there);
    fill(row, player);
  });
  let note = found > players.length ? `And ${found - players.length} more: find them by name.` : '';
  if (!found) note = clients ? 'Nobody has such a name.' : 'Nobody is here yet.';
  byId('players-note').textContent = note;
}

function playerRow(id) {
  const button = (label, act) => Object.assign(element('button', '', label), { onclick: act });
  const actions = element('td', 'actions admin-only',
    button('Mute', (event) => run(`${event.target.textContent.toLowerCase()} ${id}`)),
    button('Kick', () => propose(`kick ${id} `)),
    button('Ban', () => propose(`ban ${id} profile 30`)));
  const cells = ['name', 'riding', 'link', 'ping'].map((column) => element('td', column));
  return element('tr', '', element('td', 'id', `${id}`), ...cells, actions);
}

function fill(row, player) {
  const tag = (kind, shown, text = kind) => (shown ? [element('span', `tag ${kind}`, text)] : []);
  const [, name, level, link, ping, actions] = row.cells;
  name.replaceChildren(element('bdi', 'who', player.name), ...tag('admin', player.admin), ...tag('muted', player.muted));
  name.title = [player.program, player.address].filter(Boolean).join('\n');
  level.replaceChildren(player.level ? element('bdi', '', player.level_name) : element('span', 'idle', 'In the menu'),
    ...tag('race', player.mode === 'race'));
  link.textContent = `${player.dialect} · ${player.transport}`;
  ping.textContent = player.ping_ms ? `${player.ping_ms} ms` : '';
  ping.className = `ping ${pingColour(player.ping_ms)}`;
  actions.firstElementChild.textContent = player.muted ? 'Unmute' : 'Mute';
}

function pingColour(ms) {
  if (ms < 80) return 'good';
  return ms < 200 ? 'warn' : 'bad';
}

function levelRow(level, most) {
  const share = element('div', 'share');
  share.style.setProperty('--share', `${100 * level.riders / most}%`);
  const name = Object.assign(element('span', 'who', level.name), { title: level.id });
  return element('li', '', name, element('span', 'hint', plural(level.riders, 'rider')), share);
}

export function startStatus() {
  byId('find').addEventListener('input', refresh);
  document.addEventListener('visibilitychange', refresh);
  document.addEventListener('command', refresh);
  session.addEventListener('change', refresh);
}
