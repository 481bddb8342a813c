// One side's board with its heading, its hint and its list of ships.

import { fill, make, percent, setText } from "./dom.js";

export const lengths = [5, 4, 3, 2, 2];
export const shipNames = { 2: "PT Boat", 3: "Cruiser", 4: "Destroyer", 5: "Battleship" };
export const cellName = (i) => `${Math.floor(i / 9) + 1}${(i % 9) + 1}`;
export const silhouette = (length) => make("span", { className: "silhouette" }, ...Array.from({ length }, () => make("i", {})));

const markNames = { o: "miss", X: "hit", "#": "sunk" };
const steps = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class Waters {
  selected = null; // the tile under the pointer or the focus
  #scene = {};

  constructor(section) {
    this.section = section;
    const sea = section.querySelector(".sea");
    this.cells = makeBoard(sea, "button");
    this.cells.forEach((cell, i) => {
      cell.tabIndex = i === 40 ? 0 : -1;
      cell.onpointermove = (event) => {
        if (event.pointerType === "touch" || i === this.selected) return;
        // The focus follows the selection, so that Enter acts on the tile that is framed.
        if (this.#hasFocus()) cell.focus({ preventScroll: true });
        this.#select(i);
      };
      cell.onfocus = () => {
        this.cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1));
        this.#select(i);
      };
      cell.onclick = () => {
        this.#select(i);
        this.#scene.choose?.(i);
      };
      cell.onkeydown = (event) => {
        if (!steps[event.key]) return;
        event.preventDefault();
        const [row, col] = [Math.floor(i / 9), i % 9].map((n, axis) => Math.min(8, Math.max(0, n + steps[event.key][axis])));
        this.cells[9 * row + col].focus();
      };
    });
    // The board itself takes the focus at the start of play, so that a second Enter on Ready fires no shot.
    sea.tabIndex = -1;
    sea.onkeydown = (event) => {
      if (event.target !== sea || !steps[event.key]) return;
      event.preventDefault();
      this.cells[40].focus();
    };
    sea.onpointerleave = (event) => {
      if (event.pointerType === "touch" || this.#scene.holding || sea.querySelector(":focus-visible")) return;
      if (this.#hasFocus()) sea.focus({ preventScroll: true });
      this.#select(null);
    };
    sea.addEventListener("focusout", (event) => {
      if (!sea.contains(event.relatedTarget) && !this.#scene.holding) this.#select(null);
    });
  }

  #hasFocus() {
    return this.cells.includes(document.activeElement);
  }

  #select(i) {
    this.selected = i;
    this.#judge();
  }

  // draw shows a scene. Its judge(tile) says what choosing the selected tile
  // would do, as {allowed, words, tiles}, or gives nothing to leave the scene's
  // hint. Its choose(tile) does it. While it is holding a ship, a tile stays selected.
  draw(scene) {
    const { title, note = "", marks = "", ships = [], sunk = [], last, sent, odds, active = false } = (this.#scene = scene);
    const find = (selector) => this.section.querySelector(selector);
    setText(find("h2"), title);
    setText(find("header span"), note);
    find(".sea").ariaLabel = title;
    this.section.classList.toggle("active", active);
    drawShips(this.cells, ships);
    const open = odds?.chances.filter((chance, i) => chance > 0 && !markNames[marks[i]]) ?? [];
    const [low, high] = [Math.min(...open), Math.max(...open)];
    this.cells.forEach((cell, i) => {
      const mark = markNames[marks[i]];
      const chance = mark ? undefined : odds?.chances[i];
      const likeliest = chance !== undefined && odds.best.includes(cellName(i));
      if (mark) cell.dataset.mark = mark;
      else delete cell.dataset.mark;
      cell.classList.toggle("last", cellName(i) === last);
      cell.classList.toggle("sent", i === sent);
      cell.classList.toggle("heat", chance > 0);
      cell.classList.toggle("best", likeliest);
      cell.style.setProperty("--share", high > low ? (chance - low) / (high - low) || 0 : 1);
      setText(cell, chance > 0 ? `${Math.round(100 * chance)}` : "");
      const [row, col] = cellName(i);
      cell.ariaLabel = [`row ${row}, column ${col}`, cell.dataset.hull && "ship", mark, chance > 0 && percent(chance), likeliest && "likeliest"]
        .filter(Boolean).join(", ");
    });
    const left = [...sunk];
    const fleet = lengths.map((length, i) => ({ i, length, lost: left.includes(length) && left.splice(left.indexOf(length), 1).length > 0 }));
    fill(find(".fleet"), fleet, ({ length, lost }) =>
      make("li", { className: lost ? "lost" : "" }, silhouette(length), make(lost ? "s" : "span", {}, shipNames[length])));
    this.#judge();
  }

  #judge() {
    const ruling = this.selected === null ? null : this.#scene.judge?.(this.selected);
    const tiles = ruling ? (ruling.tiles ?? [this.selected]) : [];
    this.cells.forEach((cell, i) => {
      if (tiles.includes(i)) cell.dataset.allowed = ruling.allowed;
      else delete cell.dataset.allowed;
    });
    const hint = this.section.querySelector(".hint");
    hint.className = `hint ${ruling ? (ruling.allowed ? "good" : "bad") : "muted"}`;
    setText(hint, ruling ? `${ruling.allowed ? "✓" : "✕"} ${ruling.words}` : (this.#scene.hint ?? ""));
  }
}
