const find = (selector) => document.querySelector(selector);
const phrases = JSON.parse(find("#phrases").textContent);

// make returns an element. Children that are strings stay text.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// stepsOf unfolds a game into its steps: who wrote which code, what it says, and what it marks.
function stepsOf(game) {
  const cellOf = (code) => (code ? 9 * (code[1] - 1) + (code[2] - 1) : -1);
  const codes = game.codes ? game.codes.split(" ") : [];
  const steps = codes.map((code, i) => ({
    side: i % 2,
    code,
    words: phrases[i ? code[0] : "open"].replace("{answered}", codes[i - 1]?.slice(1)).replace("{shot}", code.slice(1)),
    answered: cellOf(codes[i - 1]),
    shot: code[0] === "9" ? -1 : cellOf(code),
    mark: game.marks[i],
    sunk: game.sunk?.[i] ?? [],
  }));
  for (const stop of game.stops ?? []) steps.push({ ...stop, stop: true });
  return steps.map((step) => ({ ...step, name: step.side ? game.second : game.first }));
}

// fleetAfter returns what the steps have shown of one side's fleet.
function fleetAfter(steps, side) {
  const fleet = { marks: Array(81).fill(""), ships: 5, cells: 16, latest: -1 };
  for (const step of steps.filter((step) => !step.stop)) {
    if (step.side !== side) {
      if (step.shot >= 0) fleet.latest = step.shot;
      continue;
    }
    const mark = { o: "miss", x: "hit", s: "hit" }[step.mark];
    if (mark) fleet.marks[step.answered] = mark;
    if (mark === "hit") fleet.cells--;
    if (step.mark === "s") fleet.ships--;
    for (const cell of step.sunk) fleet.marks[cell] = "sunk";
  }
  return fleet;
}

const stepView = ({ code, name, words }) =>
  [make("span", { className: "code" }, code ?? "–––"), " ", make("b", {}, make("bdi", {}, name), ":"), " ", make("span", {}, words)];

// A Replay draws a game on the two boards inside an element.
class Replay {
  constructor(root) {
    this.saying = root.querySelector(".saying");
    this.boards = [...root.querySelectorAll(".boards figure")].map((figure) => ({
      name: figure.querySelector("b"),
      state: figure.querySelector("span"),
      grid: figure.querySelector("div"),
      cells: makeBoard(figure.querySelector("div")),
    }));
  }

  load(game) {
    this.game = game;
    this.steps = stepsOf(game);
    this.show(0);
  }

  get ended() {
    return this.shown === this.steps.length;
  }

  // show draws the game after a number of steps.
  show(count) {
    this.shown = Math.max(0, Math.min(count, this.steps.length));
    const steps = this.steps.slice(0, this.shown);
    this.boards.forEach((board, side) => {
      const { marks, ships, cells, latest } = fleetAfter(steps, side);
      board.name.textContent = side ? this.game.second : this.game.first;
      board.state.textContent = `${ships} afloat · ${cells} ${cells === 1 ? "cell" : "cells"} left`;
      board.grid.ariaLabel = `The fleet of ${board.name.textContent}: ${board.state.textContent}`;
      board.cells.forEach((cell, i) => {
        cell.dataset.mark = marks[i];
        cell.classList.toggle("last", i === latest);
      });
    });
    const step = steps.at(-1) ?? { code: "000", name: "Referee", words: `${this.game.first} fires first` };
    this.saying.classList.toggle("stop", Boolean(step.stop));
    this.saying.replaceChildren(...stepView(step));
    if (this.ended) this.saying.append(make("strong", { className: "outcome" }, this.game.outcome));
  }
}
