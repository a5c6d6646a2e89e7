// Logging in and out, and the start of the page's parts.

import { command, loggedIn, session, setToken } from './api.js';
import { startChat } from './chat.js';
import { startConsole } from './console.js';
import { byId, onSubmit } from './dom.js';
import { startStatus } from './status.js';

async function logIn(name, secret) {
  if (name) return (await command('login', { name, args: secret }, null)).token;
  await command('stats', {}, secret).catch(() => {
    throw new Error("That is not the owner's token. An admin needs a name too.");
  });
  return secret;
}

onSubmit('login-form', async () => {
  try {
    setToken(await logIn(byId('account').value.trim(), byId('password').value.trim()));
    byId('login').close();
  } catch (error) {
    byId('login-error').textContent = error.message;
  }
});
byId('login').addEventListener('close', () => {
  byId('password').value = '';
  byId('login-error').textContent = '';
});
byId('open-login').addEventListener('click', () => byId('login').showModal());
byId('cancel').addEventListener('click', () => byId('login').close());
byId('logout').addEventListener('click', async () => {
  await command('logout').catch(() => {}); // the owner has no login to end
  setToken(null);
  byId('output').replaceChildren();
});
session.addEventListener('change', () => document.body.classList.toggle('admin', loggedIn()));

startStatus();
startConsole();
startChat();
session.dispatchEvent(new Event('change'));
