// The console, with history, completion and help as one types.

import { command, currentToken, logOut, Outdated, Refusal, session } from './api.js';
import { byId, element, log, onSubmit } from './dom.js';
import { onRestart, onStatus, refresh, status } from './status.js';

const line = byId('line');
let history = []; // of { text, instance }
let recalled = 0;
let commands = [];
let begunIn; // the server's instance when the line was begun, which is the one that its IDs are meant for

function split(text) {
  const [, name, args] = text.match(/^\s*(\S*)\s*(.*)$/s);
  return [name.toLowerCase(), args];
}

const candidates = () => commands.filter((c) => line.value && c.name.startsWith(split(line.value)[0]));

function print(className, text) {
  log(byId('output'), element('div', className, text));
}

// Runs a line, and prints and returns its answer.
export async function run(text, instance) {
  const [name, args] = split(text);
  // What is not known to be harmless may be a mistyped command with a password.
  const known = commands.find((c) => c.name === name);
  const shown = known && !known.secret ? text.trim() : name;
  recalled = history.push({ text: shown, instance });
  byId('output').scrollTop = byId('output').scrollHeight;
  print('typed', `> ${shown}`);
  let answer;
  try {
    const namesPlayer = !known || /\bID\b/.test(known.usage);
    answer = { done: true, text: (await command(name, { args, instance: namesPlayer ? instance : undefined })).text };
  } catch (error) {
    if (error instanceof Outdated) return { done: false, text: '' };
    answer = { done: false, text: error instanceof Refusal ? error.message : `${error.message} The command may still be carried out.` };
  }
  print(answer.done ? '' : 'bad', answer.text);
  refresh();
  return answer;
}

function propose(text, instance = begunIn) {
  line.value = text;
  begunIn = instance;
  explain();
}

function explain() {
  begunIn = line.value ? begunIn ?? status?.instance : undefined;
  const found = candidates();
  const exact = found.length === 1 ? found[0] : found.find((c) => c.name === split(line.value)[0]);
  byId('hint').textContent = exact ? `${`${exact.name} ${exact.usage}`.trim()}: ${exact.help}` : found.map((c) => c.name).join('  ·  ');
}

function onKey(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step) {
    recalled = Math.min(Math.max(recalled + step, 0), history.length);
    propose(history[recalled]?.text ?? '', history[recalled]?.instance);
  } else if (event.key === 'Tab' && !event.shiftKey && !/\s/.test(line.value) && candidates().length === 1) {
    propose(`${candidates()[0].name} `);
  } else {
    return;
  }
  event.preventDefault();
}

function submit() {
  const [text, instance] = [line.value, begunIn];
  const [name] = split(text);
  propose('');
  if (name === 'login') byId('login').showModal();
  else if (name === 'logout' && currentToken()) logOut();
  else if (name) run(text, instance);
}

// Nothing of one login stays for the next.
function reset() {
  [history, recalled, commands] = [[], 0, []];
  propose('');
  byId('output').replaceChildren();
  command('banner').then(({ text }) => byId('output').prepend(element('div', 'idle', text)), () => {});
}

export function startConsole() {
  line.addEventListener('input', explain);
  line.addEventListener('keydown', onKey);
  onSubmit('console', submit);
  session.addEventListener('change', reset);
  onStatus(async () => {
    if (!commands.length) commands = await command('help').then(({ result }) => result.commands, () => commands);
  });
  onRestart(() => print('sign', 'The server has restarted, so the IDs above no longer hold.'));
}
