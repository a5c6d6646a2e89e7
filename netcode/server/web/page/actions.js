// What an admin's buttons do. Each names a player by a handle, which the server refuses rather than take for somebody else.

import { session } from './api.js';
import { run } from './console.js';
import { byId, named, onSubmit, toast } from './dom.js';

let confirmed; // returns the command of the open dialog

function ask(verb, question, detail, line) {
  confirmed = line;
  byId('confirm-form').reset();
  byId('question').replaceChildren(...question);
  byId('confirm-detail').textContent = detail ?? '';
  byId('confirm-error').textContent = '';
  byId('confirm-do').textContent = verb;
  for (const field of byId('confirm-form').querySelectorAll('[data-for]')) field.hidden = field.dataset.for !== verb.toLowerCase();
  byId('confirm').showModal();
}

const askAbout = (verb, player, line) => ask(verb, [`${verb} `, named(player.name), '?'], player.address, line);

// A finger cannot hold rows still before it lands, so there even a small action is confirmed.
async function quickly(line, confirm) {
  if (matchMedia('(pointer: coarse)').matches) confirm(() => line);
  else toast((await run(line)).text);
}

export function mute(player) {
  const verb = player.muted ? 'Unmute' : 'Mute';
  quickly(`${verb.toLowerCase()} ${player.handle}`, (line) => askAbout(verb, player, line));
}

export const kick = (player) => askAbout('Kick', player, () => `kick ${player.handle} ${byId('reason').value}`);

export const ban = (player) => askAbout('Ban', player, () => `ban ${player.handle} ${byId('scope').value} ${byId('days').valueAsNumber}`);

export const lift = (one) => ask('Lift', ['Lift the ban of ', named(one.name), '?'], one.address, () => `unban ${one.number}`);

function close() {
  byId('confirm').close();
  for (const id of ['question', 'confirm-detail', 'confirm-error']) byId(id).replaceChildren();
}

export function startActions() {
  onSubmit('confirm-form', async () => {
    byId('confirm-do').disabled = true;
    const { done, text } = await run(confirmed());
    byId('confirm-do').disabled = false;
    if (done) {
      close();
      toast(text);
    } else {
      byId('confirm-error').textContent = text;
    }
  });
  byId('confirm-cancel').addEventListener('click', close);
  session.addEventListener('change', close);
}
