// Asks for the server's status every few seconds, and tells the rest of the page.

import { Outdated, Refusal, request, session } from './api.js';
import { byId, duration, plural } from './dom.js';

const refreshMs = 2000;
const patienceMs = 3000;
const events = new EventTarget();
let timer;
let asked = 0;

// The latest answer, or null before the first.
export let status = null;

export const onStatus = (handle) => events.addEventListener('status', () => handle(status));
export const onRestart = (handle) => events.addEventListener('restart', handle);

export async function refresh() {
  clearTimeout(timer);
  const turn = ++asked;
  const find = byId('server').hidden ? '' : byId('find').value;
  const answer = await request(`status?find=${encodeURIComponent(find)}`, { waitMs: patienceMs }).catch((error) => error);
  if (turn !== asked) return;
  if (!document.hidden) timer = setTimeout(refresh, refreshMs);
  if (answer instanceof Outdated) return;
  const online = Boolean(answer?.instance);
  document.body.classList.toggle('stale', !online);
  byId('health').textContent = online ? 'Online' : 'Not answering';
  byId('health').className = online ? 'good' : 'bad';
  if (online) show(answer);
  else if (answer instanceof Refusal) byId('about').textContent = ` · ${answer.message}`;
  else if (status) byId('about').textContent = ` · last heard at ${status.heard.toLocaleTimeString()}`;
}

function show(answer) {
  const restarted = status && status.instance !== answer.instance;
  status = { ...answer, heard: new Date() };
  byId('name').textContent = status.name;
  byId('about').textContent = ` · ${plural(status.riders, 'player')} · up ${duration(status.uptime_s)} · Berm ${status.version}`;
  if (restarted) events.dispatchEvent(new Event('restart'));
  events.dispatchEvent(new Event('status'));
}

export function startStatus() {
  document.addEventListener('visibilitychange', refresh);
  session.addEventListener('change', () => {
    if (status) status = { ...status, players: [], levels: [], hidden: Boolean(status.lock) }; // until the new login has its own
    refresh();
  });
}
