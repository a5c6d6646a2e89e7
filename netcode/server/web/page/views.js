// The pages of the boards. Each returns its title and its parts.

import { Refusal, request } from './api.js';
import { day, element, named, plural, update } from './dom.js';
import { clock, download, figure, levelCard, levelLink, link, live, pager, panel, place, playerLink, table } from './parts.js';
import { picture } from './picture.js';
import { onStatus, status } from './status.js';

const pageRows = 50;
const pageCards = 24;
const noRuns = 'No times yet. Join this server in Berm and finish a level.';

const ask = (path, query) => request(`${path}?${new URLSearchParams(query)}`);
const skipOf = (query, name = 'skip') => Math.max(Number.parseInt(query.get(name), 10) || 0, 0);

function standingsTable(standings, { brief = false } = {}) {
  return table(standings, [
    ['rank', '#', (row) => place(row.place)],
    ['rider', 'Rider', playerLink],
    !brief && ['number roomy', 'Levels', (row) => `${row.levels}`],
    !brief && ['number', 'Records', (row) => `${row.records}`],
    ['number strong', 'Points', (row) => `${row.points}`],
  ]);
}

function entriesTable(entries, record, { brief = false } = {}) {
  const gap = (entry) => (entry.place === 1 ? '' : `+${((entry.time_ms - record.time_ms) / 1000).toFixed(2)}`);
  return table(entries, [
    ['rank', '#', (entry) => place(entry.place)],
    ['rider', 'Rider', (entry) => [playerLink(entry), live(entry)]],
    !brief && ['date roomy', 'Date', (entry) => day(entry.date)],
    !brief && ['number idle roomy', 'Gap', gap],
    ['number strong', 'Time', (entry) => clock(entry.time_ms)],
    !brief && ['replay', 'Replay', download],
  ]);
}

function byline(level) {
  return element('p', 'hint', ...(level.author ? ['by ', element('bdi', '', level.author), ' · '] : []), plural(level.riders, 'rider'));
}

async function weekPanel(week) {
  const { entries } = await ask('board', { level: week.id, version: week.version, count: 5 });
  const cover = levelLink(week, picture(week), element('div', 'caption',
    element('span', 'ribbon', 'Level of the week'), element('h2', '', named(week.name)), byline(week)));
  cover.className = 'cover';
  return element('section', 'whole week', cover, element('div', 'top',
    entries.length ? entriesTable(entries, week.record, { brief: true }) : element('p', 'note', 'No times yet. Be the first.'),
    element('p', 'more', levelLink(week, 'The whole board'))));
}

function ridingRows({ levels, players, riders }) {
  const rows = levels.map((level) => {
    const names = players.filter((player) => player.level === level.id).flatMap((player) => player.seats.map((seat) => seat.name));
    return element('li', '', named(level.name), element('span', 'hint', plural(level.riders, 'rider')),
      element('span', 'names', ...names.flatMap((name, i) => [i && ', ', element('bdi', '', name)])));
  });
  return rows.length ? rows : [element('li', 'note', riders ? 'Nobody is on a level.' : 'Nobody is here right now.')];
}

onStatus((now) => document.querySelectorAll('.riding-now').forEach((list) => update(list, ...ridingRows(now))));

export async function homeView() {
  const riding = () => panel('live', 'Riding now', null, element('ul', 'riding-now', ...ridingRows(status)));
  const answers = await Promise.all([ask('boards', { count: 6 }), ask('ranking', { count: 10 }), ask('levels', { count: 1 })])
    .catch((error) => error);
  if (answers instanceof Refusal) return { parts: [panel('wide', 'Boards', null, element('p', 'note', answers.message)), riding()] };
  if (answers instanceof Error) throw answers;
  const [{ levels }, { standings }, { week }] = answers;
  const cards = levels.length ? element('div', 'cards', ...levels.map(levelCard)) : element('p', 'note', noRuns);
  const ranking = standings.length ? standingsTable(standings, { brief: true }) : element('p', 'note', 'Nobody has points yet.');
  return {
    parts: [
      week && await weekPanel(week),
      panel('wide', 'Latest records', link({ page: 'levels' }, 'All levels'), cards),
      element('div', 'side', panel('', 'Ranking', link({ page: 'ranking' }, 'Everybody'), ranking), riding()),
    ],
  };
}

export async function levelsView(query) {
  const shelf = async (path, name, heading) => {
    const skip = skipOf(query, name);
    const { levels, total } = await ask(path, { skip, count: pageCards });
    return total > 0 && panel('whole', [heading, element('span', 'count', `${total}`)], null,
      element('div', 'cards', ...levels.map(levelCard)), pager(query, name, skip, pageCards, total));
  };
  const [own, ridden] = await Promise.all([shelf('levels', 'own', "This server's own levels"), shelf('boards', 'skip', 'Boards')]);
  return { title: 'Levels', parts: [own, ridden || panel('whole', 'Boards', null, element('p', 'note', noRuns))] };
}

export async function rankingView(query) {
  const skip = skipOf(query);
  const { standings, total } = await ask('ranking', { skip, count: pageRows });
  const rows = total ? standingsTable(standings) : element('p', 'note', noRuns);
  return {
    title: 'Ranking',
    parts: [panel('whole', ['Ranking', element('span', 'count', `${total}`)], element('span', 'hint', 'Over all levels'),
      rows, pager(query, 'skip', skip, pageRows, total))],
  };
}

export async function levelView(query) {
  const skip = skipOf(query);
  const { level, entries } = await ask('board', { level: query.get('level'), version: query.get('version') ?? '', skip, count: pageRows });
  const cover = element('section', 'whole cover', picture(level, { whole: true }), element('div', 'caption',
    element('h2', '', named(level.name)), byline(level)));
  const proof = element('p', 'hint proof',
    'The server has ridden each run again and taken the time itself. Those marked live it rode as they happened, in a race. ',
    'It cannot tell a person from a program or from slow motion. ', `This is version ${level.version.slice(0, 8)} of the level.`);
  const rows = level.riders ? entriesTable(entries, level.record) : element('p', 'note', 'No times yet. Be the first.');
  const board = panel('whole', 'Board', null, rows, pager(query, 'skip', skip, pageRows, level.riders), proof);
  return { title: level.name, parts: [cover, board] };
}

export async function playerView(query) {
  const skip = skipOf(query);
  const { standing, results } = await ask(`players/${encodeURIComponent(query.get('player') || 0)}`, { skip, count: pageRows });
  const rows = table(results, [
    ['rider', 'Level', (result) => [levelLink(result.level, named(result.level.name)), live(result)]],
    ['date roomy', 'Date', (result) => day(result.date)],
    ['standing', 'Place', (result) => [place(result.place), element('span', 'hint roomy', ` of ${result.level.riders}`)]],
    ['number strong', 'Time', (result) => clock(result.time_ms)],
    ['replay', 'Replay', download],
  ]);
  return {
    title: standing.name,
    parts: [
      element('section', 'whole profile', element('div', 'person', place(standing.place), element('h2', '', named(standing.name))),
        element('div', 'figures',
          figure(standing.points, 'Points'), figure(standing.records, 'Records'), figure(standing.levels, 'Levels'))),
      panel('whole', 'Best times', null, rows, pager(query, 'skip', skip, pageRows, standing.levels)),
    ],
  };
}
