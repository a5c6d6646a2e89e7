// The players who are here, those who left lately, and the bans.

import { command, isAdmin, session } from './api.js';
import { ban, kick, lift, mute } from './actions.js';
import { button, byId, day, duration, element, named, tag, update } from './dom.js';
import { onStatus, refresh } from './status.js';
import { SteadyList } from './steady.js';

const maxListed = 200;

// A handle's mark stays when its player moves up a seat.
const mark = (player) => player.handle?.split('@')[1];

function actions(tagName, className, ...labelled) {
  const act = (action) => (event) => action(event.target.closest('tr, li').item);
  return element(tagName, className, ...labelled.map(([label, action]) => button(label, act(action))));
}

const players = new SteadyList(byId('players'), {
  key: (player) => mark(player) ?? player.id,
  make: () => element('tr', '',
    ...['id', 'name', 'riding', 'address admin-only', 'link', 'ping'].map((column) => element('td', column)),
    actions('td', 'actions admin-only', ['Mute', mute], ['Kick', kick], ['Ban', ban])),
  fill(row, player) {
    const [id, name, level, address, link, ping, buttons] = row.cells;
    update(id, player.id);
    update(name, named(player.name), player.admin && tag('admin'), player.muted && tag('muted'));
    update(level, player.level ? element('bdi', '', player.level_name) : element('span', 'idle', 'In the menu'),
      player.mode === 'race' && tag('race'));
    update(address, player.address);
    update(link, `${player.dialect} · ${player.transport}`);
    link.title = player.program ?? '';
    update(ping, player.ping_ms && `${player.ping_ms} ms`);
    ping.className = `ping ${pingColour(player.ping_ms)}`;
    update(buttons.firstElementChild, player.muted ? 'Unmute' : 'Mute');
  },
});

function pingColour(ms) {
  if (ms < 80) return 'good';
  return ms < 200 ? 'warn' : 'bad';
}

function plainList(id, key, action, detail) {
  return new SteadyList(byId(id), {
    key,
    make: () => element('li', '', element('div', 'what'), actions('div', 'actions', action)),
    fill: (row, item) => update(row.firstElementChild, named(item.name), element('span', 'hint', ...detail(item))),
  });
}

const left = plainList('left', mark, ['Ban', ban], (player) => [
  player.address && `${player.address} · `, player.ago_s < 60 ? 'just now' : `${duration(player.ago_s)} ago`]);

const bans = plainList('bans', (one) => one.number, ['Lift', lift], (one) => [
  `${one.address ?? one.of} · until ${day(one.until)} · by `, element('bdi', '', one.by)]);

function showPlayers(status) {
  // A row for each seat, with what it shares with the others at its machine.
  players.show(status.players.flatMap((player) => player.seats.map((seat) => ({ ...player, muted: false, ...seat }))));
  let note = status.found > status.players.length ? `And ${status.found - status.players.length} more: find them by name.` : '';
  if (!status.found) note = status.clients ? 'Nobody has such a name.' : 'Nobody is here yet.';
  byId('players-note').textContent = note;
  byId('player-count').textContent = status.riders;
}

function showList(id, list, items, note) {
  list.show(items.slice(0, maxListed));
  byId(`${id}-count`).textContent = items.length;
  if (items.length > maxListed) note = `And ${items.length - maxListed} older ones, which lsbans lists.`;
  else if (list.length) note = '';
  byId(`${id}-note`).textContent = note;
}

async function showAdminsLists() {
  if (!isAdmin() || byId('server').hidden) return;
  const answers = await Promise.all([command('lsleft'), command('lsbans')]).catch(() => null); // the status tells of trouble
  if (!answers) return;
  showList('left', left, answers[0].result.players, 'Nobody has left in the last hour.');
  showList('bans', bans, answers[1].result.bans.reverse(), 'Nobody is banned.');
}

export function startPlayers() {
  onStatus(showPlayers);
  onStatus(showAdminsLists);
  byId('find').addEventListener('input', refresh);
  session.addEventListener('change', () => [players, left, bans].forEach((list) => list.clear()));
}
