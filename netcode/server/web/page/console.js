// The console, with history, completion and help as one types.

import { command, session, setToken } from './api.js';
import { byId, element, log, onSubmit } from './dom.js';

const line = byId('line');
const history = [];
let recalled = 0;
let commands = [];

function split(text) {
  const [, name, args] = text.match(/^\s*(\S*)\s*(.*)$/s);
  return [name.toLowerCase(), args];
}

const candidates = () => commands.filter((c) => line.value && c.name.startsWith(split(line.value)[0]));

function print(className, text) {
  log(byId('output'), element('div', className, text));
}

// Runs a line and prints its answer.
export async function run(text) {
  const [name, args] = split(text);
  if (name === 'login') return byId('login').showModal();
  // What is not known to be harmless may be a mistyped command with a password.
  const known = commands.find((c) => c.name === name);
  const shown = known && !known.secret ? text.trim() : name;
  recalled = history.push(shown);
  byId('output').scrollTop = byId('output').scrollHeight;
  print('typed', `> ${shown}`);
  try {
    print('', (await command(name, { args })).text);
    if (name === 'logout') setToken(null);
  } catch (error) {
    print('bad', error.message);
  }
  document.dispatchEvent(new Event('command'));
}

// Puts a line in the console for the admin to confirm.
export function propose(text) {
  line.value = text;
  line.focus();
  explain();
}

function explain() {
  const found = candidates();
  const exact = found.length === 1 ? found[0] : found.find((c) => c.name === split(line.value)[0]);
  byId('hint').textContent = exact ? `${`${exact.name} ${exact.usage}`.trim()}: ${exact.help}` : found.map((c) => c.name).join('  ·  ');
}

function onKey(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step) {
    recalled = Math.min(Math.max(recalled + step, 0), history.length);
    propose(history[recalled] ?? '');
  } else if (event.key === 'Tab' && !event.shiftKey && !/\s/.test(line.value) && candidates().length === 1) {
    propose(`${candidates()[0].name} `);
  } else {
    return;
  }
  event.preventDefault();
}

export function startConsole() {
  line.addEventListener('input', explain);
  line.addEventListener('keydown', onKey);
  onSubmit('console', () => {
    const text = line.value;
    propose('');
    if (text.trim()) run(text);
  });
  session.addEventListener('change', async () => {
    commands = await command('help').then(({ result }) => result.commands, () => commands);
  });
  command('banner').then(({ text }) => print('idle', text), (error) => print('bad', error.message));
}
