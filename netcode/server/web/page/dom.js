export const byId = (id) => document.getElementById(id);

// Makes an element. Children that are strings become text, never markup.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

// Shows what a player wrote, which cannot turn the text around it from right to left.
export const named = (name) => element('bdi', 'who', name);

export const button = (label, onclick) => Object.assign(element('button', '', label), { type: 'button', onclick });

export const tag = (kind, text = kind) => element('span', `tag ${kind}`, text);

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function duration(seconds) {
  const [days, hours, minutes] = [seconds / 86400, seconds / 3600 % 24, seconds / 60 % 60].map(Math.floor);
  if (days) return `${days} d ${hours} h`;
  return hours ? `${hours} h ${minutes} min` : `${minutes} min`;
}

const days = new Intl.DateTimeFormat([], { dateStyle: 'medium' });

export const day = (time) => days.format(new Date(time));

// Replaces an element's children only if they differ, so that a refresh takes away no click, focus or selection.
export function update(parent, ...children) {
  const wanted = parent.cloneNode(false);
  wanted.append(...children.filter(Boolean));
  if (!wanted.isEqualNode(parent)) parent.replaceChildren(...wanted.childNodes);
}

const maxLogLines = 300;

// Adds to a log, and follows its end unless the reader has scrolled back.
export function log(box, ...lines) {
  const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  box.append(...lines);
  if (box.childElementCount > maxLogLines) {
    while (box.childElementCount >= maxLogLines) box.firstElementChild.remove();
    box.prepend(element('p', 'sign', 'Older lines are no longer shown.'));
  }
  if (atEnd) box.scrollTop = box.scrollHeight;
}

export function onSubmit(id, handle) {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    handle();
  });
}

const toastMs = 6000;
let toastTimer;

// Shows a message over the page, where it moves nothing. One that stays goes at the next click.
export function toast(text = '', { stays = false } = {}) {
  clearTimeout(toastTimer);
  Object.assign(byId('toast'), { textContent: text, hidden: !text });
  if (text && !stays) toastTimer = setTimeout(toast, toastMs);
  document.onpointerdown = () => toast();
}
