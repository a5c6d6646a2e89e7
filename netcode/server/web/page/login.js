// Logging in and out, as an admin or as a member of a locked server.

import { command, currentToken, isAdmin, logInAdmin, logInMember, logOut, post, Refusal, session } from './api.js';
import { byId, onSubmit, toast } from './dom.js';
import { onStatus } from './status.js';

const locks = {
  password: ['Join password', "This server shows its players and boards to those who know its join password."],
  invite: ['Invite', 'This server shows its players and boards to those who are invited. Paste your invite.'],
};

async function adminToken(name, secret) {
  if (name) return (await command('login', { name, args: secret }, { token: null })).token;
  const wrong = new Error("That is not the owner's token. An admin needs a name too.");
  if (/[^ -~]/.test(secret)) throw wrong; // no header could carry it
  await command('stats', {}, { token: secret }).catch((error) => {
    throw error instanceof Refusal && error.status === 401 ? wrong : error;
  });
  return secret;
}

function onLogin(form, problem, logIn) {
  onSubmit(form, async () => {
    byId(problem).textContent = '';
    await logIn().catch((error) => { byId(problem).textContent = error.message; });
  });
}

export function startLogin() {
  onLogin('login-form', 'login-error', async () => {
    logInAdmin(await adminToken(byId('account').value.trim(), byId('password').value.trim()));
    byId('login').close();
  });
  onLogin('enter', 'lock-error', async () => {
    logInMember((await post('enter', { secret: byId('secret').value }, { token: null })).token);
    byId('secret').value = '';
  });
  byId('login').addEventListener('close', () => {
    byId('password').value = '';
    byId('login-error').textContent = '';
  });
  byId('open-login').addEventListener('click', () => byId('login').showModal());
  byId('cancel').addEventListener('click', () => byId('login').close());
  byId('logout').addEventListener('click', logOut);
  session.addEventListener('change', ({ detail }) => {
    document.body.classList.toggle('admin', isAdmin());
    document.body.classList.toggle('logged-in', currentToken() !== null);
    toast(detail ?? '', { stays: true });
  });
  onStatus(({ lock }) => {
    const [label, help] = locks[lock] ?? ['', ''];
    Object.assign(byId('secret'), { placeholder: label, ariaLabel: label });
    byId('lock-help').textContent = help;
  });
}
