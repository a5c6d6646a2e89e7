// Shows the page that the address names. Addresses are queries, which can hold any level's id and work under any path of a proxy.

import { Outdated, Refusal, session } from './api.js';
import { byId, element, update } from './dom.js';
import { onStatus, refresh, status } from './status.js';
import { homeView, levelsView, levelView, playerView, rankingView } from './views.js';

const reloadMs = 10000; // how soon an open page shows a new record
let turn = 0;
let loaded = 0; // when the view was last asked for
let title = '';

function route() {
  const query = new URLSearchParams(location.search);
  if (query.has('level')) return { tab: 'levels', view: levelView, query };
  if (query.has('player')) return { tab: 'ranking', view: playerView, query };
  const tab = query.get('page');
  const view = new Map([['levels', levelsView], ['ranking', rankingView], ['server', null]]).get(tab);
  return view === undefined ? { tab: 'home', view: homeView, query } : { tab, view, query };
}

function showTitle() {
  document.title = [title, status?.name, 'Berm'].filter(Boolean).join(' · ');
}

async function load({ view, query }) {
  const mine = ++turn;
  loaded = Date.now();
  const page = await view(query).catch((error) => error);
  if (mine !== turn) return;
  if (!(page instanceof Error)) {
    title = page.title;
    update(byId('view'), ...page.parts);
    showTitle();
    return;
  }
  if (!(page instanceof Refusal)) loaded = 0; // so that it is asked for again as soon as the server answers
  if (page instanceof Outdated || !(page instanceof Refusal) && byId('view').hasChildNodes()) return;
  update(byId('view'), element('section', 'whole', element('p', 'note', page.message)));
}

function show() {
  const here = route();
  for (const link of document.querySelectorAll('nav a')) link.ariaCurrent = link.dataset.page === here.tab ? 'page' : null;
  showTitle();
  if (!status) return;
  byId('lock').hidden = !status.hidden;
  byId('server').hidden = status.hidden || here.view !== null;
  byId('view').hidden = status.hidden || here.view === null;
  if (status.hidden) forget();
  else if (here.view && Date.now() - loaded > reloadMs) load(here);
}

function forget() {
  [turn, loaded, title] = [turn + 1, 0, ''];
  byId('view').replaceChildren();
  showTitle();
}

function arrive() {
  forget();
  show();
  refresh();
}

function follow(event) {
  const link = event.target.closest('a');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || link.pathname !== location.pathname) return;
  event.preventDefault();
  history.pushState(null, '', link.href);
  scrollTo(0, 0);
  arrive();
}

export function startRouter() {
  onStatus(show);
  session.addEventListener('change', () => {
    forget();
    if (status?.hidden) byId('server').hidden = true;
  });
  addEventListener('popstate', arrive);
  document.addEventListener('click', follow);
  show();
}
