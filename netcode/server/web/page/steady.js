// A list whose rows never move under the pointer, so that a click lands on what it was aimed at.

export class SteadyList {
  #rows = new Map(); // by key
  #items = [];
  #aimedAt = false;

  // make returns an item's row, and fill brings a row up to date. A row's item is the latest that it has shown.
  constructor(parent, { key, make, fill }) {
    Object.assign(this, { parent, key, make, fill });
    const box = parent.closest('.scroll');
    box.addEventListener('pointerenter', () => { this.#aimedAt = true; });
    box.addEventListener('pointerleave', () => {
      this.#aimedAt = false;
      setTimeout(() => this.show(this.#items), 500); // a finger leaves before its click arrives
    });
  }

  get length() { return this.#rows.size; }

  clear() {
    this.#items = [];
    this.#rows.clear();
    this.parent.replaceChildren();
  }

  // While the list is aimed at, rows that have gone keep their place, and new ones come at the end.
  show(items) {
    this.#items = items;
    const held = this.#aimedAt || this.parent.querySelector(':focus-visible') !== null;
    const present = new Set(items.map(this.key));
    for (const [key, row] of this.#rows) {
      row.classList.toggle('gone', !present.has(key));
      if (present.has(key) || held) continue;
      row.remove();
      this.#rows.delete(key);
    }
    items.forEach((item, place) => {
      const key = this.key(item);
      if (!this.#rows.has(key)) this.#rows.set(key, this.parent.appendChild(this.make()));
      const row = Object.assign(this.#rows.get(key), { item });
      if (!held && this.parent.children[place] !== row) this.parent.insertBefore(row, this.parent.children[place]);
      this.fill(row, item);
    });
  }
}
