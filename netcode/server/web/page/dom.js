export const byId = (id) => document.getElementById(id);

// Makes an element. Children that are strings become text, never markup.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

const maxLogLines = 300;

// Adds to a log, and follows its end unless the reader has scrolled back.
export function log(box, ...lines) {
  const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  box.append(...lines);
  while (box.childElementCount > maxLogLines) box.firstElementChild.remove();
  if (atEnd) box.scrollTop = box.scrollHeight;
}

export function onSubmit(id, handle) {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    handle();
  });
}
