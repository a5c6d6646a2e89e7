// The live chat, which only admins see.

import { isAdmin, request, session } from './api.js';
import { run } from './console.js';
import { byId, element, log, named, onSubmit, plural, toast } from './dom.js';

const retryMs = 2000;
const patienceMs = 30000; // the server holds each request for up to 25 s, until there is a new line
const clock = new Intl.DateTimeFormat([], { timeStyle: 'short', hourCycle: 'h23' });
let following;

function chatRow({ time, client, name, text }) {
  return element('p', client < 0 ? 'notice' : '',
    element('time', '', clock.format(new Date(time))), named(name), element('bdi', '', text));
}

const sign = (text) => log(byId('chat'), element('p', 'sign', text));

async function follow(signal) {
  let after = 0;
  let known = 'none'; // no server's instance, so that the first answer comes at once and names the real one
  while (!signal.aborted) {
    try {
      const { lines, instance } = await request(`chat?after=${after}&instance=${known}`, { signal, waitMs: patienceMs });
      if (instance !== known && known !== 'none') {
        sign('The server has restarted. What was said just before may be missing.');
        after = 0;
      }
      known = instance;
      const missed = (lines[0]?.number ?? 0) - after - 1;
      if (missed > 0) sign(`The server no longer has ${plural(missed, 'line')} from here.`);
      log(byId('chat'), ...lines.map(chatRow));
      after = lines.at(-1)?.number ?? after;
    } catch {
      await new Promise((resume) => setTimeout(resume, retryMs));
    }
  }
}

// A notice that did not go out comes back into its field.
async function say() {
  const field = byId('notice');
  const notice = field.value;
  field.value = '';
  const { done, text } = await run(`msg ${notice}`);
  if (done || !text) return;
  field.value ||= notice;
  toast(text);
}

export function startChat() {
  session.addEventListener('change', () => {
    following?.abort();
    following = new AbortController();
    byId('chat').replaceChildren();
    if (isAdmin()) follow(following.signal);
  });
  onSubmit('say', say);
}
