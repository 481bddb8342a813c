
// make returns an element. Children that are strings stay text.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const shipNames = { 2: "PT Boat", 3: "Cruiser", 4: "Destroyer", 5: "Battleship" };
const cellIndex = (cell) => 9 * (cell[0] - 1) + (cell[1] - 1);

// turnsOf unfolds a line of the game log into its turns: who wrote which code,
// and what it means. A fault is the last turn, with or without a code.
function turnsOf(game) {
  const names = [game.first, game.second];
  const codes = game.codes ? game.codes.split(" ") : [];
  const turns = codes.map((code, i) => ({ side: i % 2, code, answers: codes[i - 1]?.slice(1) }));
  for (const turn of turns) turn.words = meaning(turn);
  for (const fault of game.faults ?? []) {
    const side = names.indexOf(fault.entry);
    const faulty = { side, fault, words: `${fault.kind}: ${fault.reason}` };
    if (fault.turn > 0 && turns.at(-1)?.side === side) Object.assign(turns.at(-1), faulty);
    else turns.push(faulty);
  }
  return turns.map((turn) => ({ ...turn, name: names[turn.side] }));
}

function meaning({ code, answers }) {
  const [result, shot] = [code[0], code.slice(1)];
  if (!answers) return `I open fire at ${shot}.`;
  if (result === "9") return `${answers} sank my last ship. Game over.`;
  const answer = shipNames[result] ? `sank my ${shipNames[result]}` : result === "1" ? "is a hit" : "is a miss";
  return `${answers} ${answer}. I fire at ${shot}.`;
}

function outcomeOf(game) {
  const [fault] = game.faults ?? [];
  if (game.winner === null) return fault ? "Both forfeit" : "A draw: neither fleet sank";
  if (!fault) return `${game.winner} wins in ${Math.floor(game.codes.split(" ").length / 2)} shots`;
  if (fault.turn === 0) return `${game.winner} wins by forfeit: ${fault.kind} (${fault.entry})`;
  return `${game.winner} wins: ${fault.kind} by ${fault.entry} on turn ${fault.turn}`;
}

// watersAfter returns what the turns have told of one side's fleet.
function watersAfter(turns, side) {
  const waters = { marks: Array(81).fill(""), afloat: [5, 4, 3, 2, 2], latest: -1 };
  for (const { side: writer, code, answers, fault } of turns) {
    if (fault) break;
    if (writer !== side && code[0] !== "9") waters.latest = cellIndex(code.slice(1));
    if (writer !== side || !answers || waters.marks[cellIndex(answers)]) continue;
    const result = Number(code[0]);
    waters.marks[cellIndex(answers)] = result ? "hit" : "miss";
    if (result === 9) {
      waters.afloat = [];
      waters.marks = waters.marks.map((mark) => (mark === "hit" ? "sunk" : mark));
    } else if (result > 1) {
      waters.afloat.splice(waters.afloat.indexOf(result), 1);
      for (const i of wreckAt(waters.marks, cellIndex(answers), result)) waters.marks[i] = "sunk";
    }
  }
  return waters;
}

// wreckAt returns the hits that surely belong to the ship just sunk: ships may touch.
function wreckAt(marks, cell, length) {
  const places = [];
  for (const [step, along] of [[1, cell % 9], [9, Math.floor(cell / 9)]]) {
    for (let back = Math.max(0, along + length - 9); back <= Math.min(along, length - 1); back++) {
      const place = Array.from({ length }, (_, i) => cell + (i - back) * step);
      if (place.every((i) => marks[i] === "hit")) places.push(place);
    }
  }
  return (places[0] ?? [cell]).filter((i) => places.every((place) => place.includes(i)));
}

const turnView = ({ code, name, words }) =>
  [make("span", { className: "code" }, code ?? "–––"), " ", make("b", {}, make("bdi", {}, name), ":"), " ", make("span", {}, words)];

// A Replay draws a game on the two boards inside an element.
class Replay {
  constructor(root) {
    this.saying = root.querySelector(".saying");
    this.seas = [...root.querySelectorAll(".seas figure")].map((figure) => ({
      name: figure.querySelector("b"),
      state: figure.querySelector("span"),
      board: figure.querySelector("div"),
      cells: makeBoard(figure.querySelector("div")),
    }));
  }

  load(game) {
    this.game = game;
    this.turns = turnsOf(game);
    this.show(0);
  }

  get ended() {
    return this.shown === this.turns.length;
  }

  // show draws the game after a number of turns.
  show(count) {
    this.shown = Math.max(0, Math.min(count, this.turns.length));
    const turns = this.turns.slice(0, this.shown);
    this.seas.forEach((sea, side) => {
      const { marks, afloat, latest } = watersAfter(turns, side);
      const unhit = 16 - marks.filter((mark) => mark === "hit" || mark === "sunk").length;
      sea.name.textContent = side ? this.game.second : this.game.first;
      sea.state.textContent = `${afloat.length} afloat · ${unhit} ${unhit === 1 ? "cell" : "cells"} left`;
      sea.board.ariaLabel = `The waters of ${sea.name.textContent}: ${sea.state.textContent}`;
      sea.cells.forEach((cell, i) => {
        cell.dataset.mark = marks[i];
        cell.classList.toggle("last", i === latest);
      });
    });
    const turn = turns.at(-1);
    this.saying.classList.toggle("faulty", Boolean(turn?.fault));
    this.saying.replaceChildren(...(turn ? turnView(turn) : turnView({ code: "000", name: "Referee", words: `${this.game.first} fires first.` })));
    if (this.ended) this.saying.append(make("strong", { className: "outcome" }, outcomeOf(this.game)));
  }
}
