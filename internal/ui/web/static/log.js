// The moves with their codes and, after the game, each beside the likeliest cell.

import { $, fill, make, percent, plural } from "./dom.js";

export const nameOf = (game, side) => (side === game.seat ? "You" : game.names[side]);
export const code = (digits) => make("span", { className: "code" }, digits);
export const cellOf = (move) => move.code.slice(1);
export const told = (move) => `${cellOf(move)} ${move.outcome}`;

// An entry that stops before its first answer may have done so before any shot was fired.
export const neverAnswered = ({ moves, fault }) => fault === "crash" && moves.length === 0;

// showLog lists the moves, the latest first. Choosing one in a review calls visit with its number.
export function showLog(game, review, visited, visit) {
  const rows = game.moves.map((move, number) => {
    const previous = game.moves[number - 1];
    const digit = previous ? `answers the shot at ${cellOf(previous)}` : "as no shot came before";
    return { number, move, digit, name: nameOf(game, move.side), reviewed: review?.[number] };
  });
  rows.push(...closingRows(game));
  $("log-title").textContent = review ? "Review" : "Moves";
  $("stepper").hidden = !review?.length;
  fill($("moves"), rows.reverse(), (row) => moveRow(row, visit));
  fill($("verdicts"), review ? [0, 1].map((side) => verdict(game, review, side)).filter(Boolean) : [], ([name, words]) =>
    make("p", {}, make("b", {}, name), words));
  for (const row of $("moves").querySelectorAll("button")) row.ariaCurrent = Number(row.value) === visited;
  const [list, current] = [$("moves"), $("moves").querySelector("[aria-current=true]")];
  if (current) list.scrollTop = Math.min(current.offsetTop, Math.max(list.scrollTop, current.offsetTop + current.offsetHeight - list.clientHeight));
}

// closingRows returns the last codes of a game, which are not shots with a result.
function closingRows(game) {
  const { moves, winner, faultyTurn, fault } = game;
  const loser = nameOf(game, 1 - winner);
  if (moves.at(-1)?.result === 9) return [{ digits: "900", name: loser, note: "9 is game over" }];
  if (!faultyTurn) return [];
  if (neverAnswered(game)) return [{ digits: "---", name: loser, note: "stopped before its first answer (crash)" }];
  const { read, wrote } = faultyTurn;
  const sent = read === "000"
    ? { digits: read, name: "The referee", note: "tells the first player to start" }
    : { digits: read, name: nameOf(game, winner), note: `fired at ${read.slice(1)}, and got no legal answer` };
  return [sent, { digits: wrote ?? "---", name: loser, note: `${wrote ? "made a fault" : "gave no answer"} (${fault})` }];
}

function moveRow({ number, move, digit, name, reviewed, digits, note }, visit) {
  const small = (text) => make("small", { className: "muted" }, text);
  if (!move) return make("li", {}, make("div", {}, code(digits), make("span", {}, make("b", {}, name), small(note))));
  const cell = cellOf(move);
  const words = make("span", {}, make("b", {}, name), `: ${told(move)}`, small(`${move.code[0]} ${digit}`));
  const mark = make("i", { className: "cell" });
  mark.dataset.mark = ["miss", "hit"][move.result] ?? "sunk";
  if (!reviewed) return make("li", {}, make("div", {}, code(move.code), words, mark));
  const { chance, best: likeliest, bestChance } = reviewed;
  words.lastChild.replaceWith(likeliest === cell
    ? make("small", { className: "good" }, `★ the likeliest cell, at ${percent(chance)}`)
    : small(`${percent(chance)}; the likeliest was ${likeliest}, at ${percent(bestChance)}`));
  return make("li", {}, make("button", { value: number, onclick: () => visit(number) }, code(move.code), words, mark));
}

function verdict(game, review, side) {
  const own = review.filter((_, number) => game.moves[number].side === side);
  const mean = (field) => percent(own.reduce((sum, reviewed) => sum + reviewed[field], 0) / own.length);
  const likeliest = own.filter(({ chance, bestChance }) => chance === bestChance).length;
  return own.length > 0 &&
    [nameOf(game, side), ` chose the likeliest cell in ${likeliest} of ${plural(own.length, "shot")}: on average ${mean("chance")} to hit, of a possible ${mean("bestChance")}.`];
}
