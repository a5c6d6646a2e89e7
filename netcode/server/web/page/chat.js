// The live chat, which only admins see.

import { loggedIn, request, session } from './api.js';
import { run } from './console.js';
import { byId, element, log, onSubmit } from './dom.js';

const retryMs = 2000;
const clock = new Intl.DateTimeFormat([], { timeStyle: 'short', hourCycle: 'h23' });
let following;

function chatRow({ time, client, name, text }) {
  return element('p', client < 0 ? 'notice' : '',
    element('time', '', clock.format(new Date(time))), element('bdi', 'who', name), element('bdi', '', text));
}

// The server holds each request until there is a new line.
async function follow(signal) {
  let after = 0;
  while (!signal.aborted) {
    try {
      const { lines } = await request(`chat?after=${after}`, { signal });
      log(byId('chat'), ...lines.map(chatRow));
      after = lines.at(-1)?.number ?? after;
    } catch {
      await new Promise((resume) => setTimeout(resume, retryMs));
    }
  }
}

export function startChat() {
  session.addEventListener('change', () => {
    following?.abort();
    following = new AbortController();
    byId('chat').replaceChildren();
    if (loggedIn()) follow(following.signal);
  });
  onSubmit('say', () => {
    run(`msg ${byId('notice').value}`);
    byId('notice').value = '';
  });
}
