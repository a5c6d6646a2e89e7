// Draws a level from the side, in the colours of the game's worlds.

import { request } from './api.js';
import { element } from './dom.js';

// By the level's sky: the sky's top and bottom, far and near hills, the soil's top and bottom, and what grows on it.
const worlds = new Map([
  ['sky1', ['#3d9be9', '#cfeefc', '#a3c4e6', '#7fbf9a', '#8a5433', '#4a2a1c', '#6fc23c']],
  ['sky2', ['#7b4a97', '#ffc48a', '#e39a86', '#cf7f68', '#b95c38', '#6d2f22', '#f0bd6e']],
  ['snow', ['#3f7fd6', '#dcefff', '#c4d9f2', '#a2bfe3', '#6d8fbd', '#34486f', '#ffffff']],
  ['krwnightsky', ['#0b1030', '#35407d', '#2a3366', '#1f2752', '#54506b', '#232135', '#7fd6c2']],
  ['fuego', ['#220d18', '#c9482a', '#7c2a26', '#541d20', '#33232a', '#170f14', '#ff9a3c']],
]);
const marks = { start: '#ff8a1f', finish: '#ffffff', strawberry: '#f0384a', wrecker: '#2a2f3a' };
const cardMetres = 46;

const outlines = new Map(); // promises, by version
let queue = Promise.resolve(); // the server makes them one at a time

function outlineOf({ id, version }) {
  if (!outlines.has(version)) {
    queue = queue.then(() => request(`outline?${new URLSearchParams({ level: id, version })}`)).catch(() => {
      outlines.delete(version);
      return null;
    });
    outlines.set(version, queue);
  }
  return outlines.get(version);
}

// Returns the part of a level to show: the left and bottom edges, and the pixels to a metre.
function camera({ marks: all }, width, height, whole) {
  const route = all.filter((mark) => mark.kind !== 'wrecker');
  const start = route.find((mark) => mark.kind === 'start') ?? { x: 0, y: 0 };
  const span = (axis) => [Math.min(start[axis], ...route.map((m) => m[axis])), Math.max(start[axis], ...route.map((m) => m[axis]))];
  const [[left, right], [low, high]] = [span('x'), span('y')];
  const fit = Math.min(width / (right - left + 16), height * 0.5 / (high - low + 4));
  if (whole && fit > height / 90) {
    const scale = Math.min(fit, height / 20);
    return { scale, x: (left + right - width / scale) / 2, y: (low + high - height / scale) / 2 };
  }
  const scale = Math.min(width / cardMetres, height / 20);
  const ahead = right - start.x >= start.x - left ? 0.12 : 0.88;
  return { scale, x: start.x - width / scale * ahead, y: start.y - height / scale * 0.45 };
}

function gradient(pen, top, bottom, from, to) {
  const fill = pen.createLinearGradient(0, top, 0, bottom);
  fill.addColorStop(0, from);
  fill.addColorStop(1, to);
  return fill;
}

function drawSky(pen, width, height, [top, bottom, far, near], seed) {
  pen.fillStyle = gradient(pen, 0, height * 0.7, top, bottom);
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = '#fff8e0cc';
  pen.beginPath();
  pen.arc(width * (0.55 + seed % 30 / 100), height * 0.2, height * 0.07, 0, 2 * Math.PI);
  pen.fill();
  [[far, 0.4, 5], [near, 0.52, 3.3]].forEach(([colour, base, pace]) => {
    pen.fillStyle = colour;
    pen.beginPath();
    for (let x = 0; x <= width + 4; x += 4) {
      const turn = x / height * pace + seed;
      pen.lineTo(x, height * (base + 0.055 * Math.sin(turn) + 0.025 * Math.sin(turn * 2.3)));
    }
    pen.lineTo(width, height);
    pen.lineTo(0, height);
    pen.fill();
  });
}

function drawGround(pen, blocks, at, scale, height, [soil, deep, grass]) {
  for (const block of blocks) {
    const points = block.points.map(([x, y]) => at(x, y));
    pen.globalAlpha = block.background ? 0.35 : 1;
    pen.fillStyle = gradient(pen, height * 0.4, height, soil, deep);
    pen.beginPath();
    points.forEach((point) => pen.lineTo(...point));
    pen.fill();
    if (block.background || block.bare) continue;
    Object.assign(pen, { strokeStyle: grass, lineWidth: Math.max(scale * 0.45, height / 90), lineCap: 'round' });
    pen.beginPath();
    points.forEach((from, i) => {
      const to = points[(i + 1) % points.length];
      if (to[0] - from[0] < Math.abs(to[1] - from[1]) * 0.4) return; // outlines run clockwise, so this side does not face up
      pen.moveTo(...from);
      pen.lineTo(...to);
    });
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

function drawMark(pen, kind, [x, y], size) {
  Object.assign(pen, { fillStyle: marks[kind], strokeStyle: '#10141c', lineWidth: size / 5 });
  pen.beginPath();
  if (kind === 'start' || kind === 'finish') {
    [[0, 0], [0, -3.4], [2.2, -2.7], [0, -2]].forEach(([right, down]) => pen.lineTo(x + right * size, y + down * size));
  } else {
    pen.arc(x, y, size * 0.55, 0, 2 * Math.PI);
  }
  pen.fill();
  pen.stroke();
}

function draw(canvas, outline, whole) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const pen = canvas.getContext('2d');
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  pen.scale(devicePixelRatio, devicePixelRatio);
  const colours = worlds.get(outline.sky.toLowerCase()) ?? worlds.get('sky1');
  const view = camera(outline, width, height, whole);
  const at = (x, y) => [(x - view.x) * view.scale, height - (y - view.y) * view.scale];
  drawSky(pen, width, height, colours, outline.blocks[0]?.points.length ?? 0);
  const [left, right, top] = [view.x, view.x + width / view.scale, outline.floor + 1 / view.scale];
  const floor = { points: [[left, top], [left, view.y], [right, view.y], [right, top]], bare: true };
  drawGround(pen, top > view.y ? [...outline.blocks, floor] : outline.blocks, at, view.scale, height, colours.slice(4));
  for (const { kind, x, y } of outline.marks) drawMark(pen, kind, at(x, y), Math.max(view.scale * 0.7, 5));
}

// The canvas is in a shadow tree, so that two pictures of one level count as equal when a page is refreshed.
customElements.define('level-picture', class extends HTMLElement {
  #sizes = new ResizeObserver(() => this.#draw());
  #canvas = this.attachShadow({ mode: 'open' }).appendChild(document.createElement('canvas'));

  connectedCallback() {
    Object.assign(this.#canvas.style, { position: 'absolute', width: '100%', height: '100%' });
    this.#sizes.observe(this);
  }

  disconnectedCallback() { this.#sizes.disconnect(); }

  async #draw() {
    const outline = await outlineOf(this.dataset);
    if (!outline || !this.clientWidth) return;
    draw(this.#canvas, outline, 'whole' in this.dataset);
  }
});

export function picture({ id, version }, { whole = false } = {}) {
  const made = element('level-picture', '');
  Object.assign(made.dataset, { id, version }, whole && { whole });
  return made;
}
