// The moves with their codes and, after the game, each beside the best one.

import { $, fill, make, percent, plural } from "./dom.js";
import { shipNames } from "./waters.js";

export const nameOf = (game, side) => (side === game.seat ? "You" : game.names[side]);
export const code = (digits) => make("span", { className: "code" }, digits);
export const cellOf = (move) => move.code.slice(1);
export const outcome = (result) => ({ 0: "missed", 1: "hit", 9: "sank the last ship" })[result] ?? `sank ${result === 2 ? "a" : "the"} ${shipNames[result]}`;

// showLog lists the moves, the latest first. Choosing one in a review calls visit with its number.
export function showLog(game, review, visited, visit) {
  const rows = game.moves.map((move, number) => {
    const previous = game.moves[number - 1];
    const told = previous ? `reports the ${["miss", "hit"][previous.result] ?? "sinking"} at ${cellOf(previous)}` : "as no shot came before";
    return { number, move, told, name: nameOf(game, move.side), appraisal: review?.[number] };
  });
  if (game.moves.at(-1)?.result === 9) rows.push({ name: nameOf(game, 1 - game.winner) });
  $("log-title").textContent = review ? "Review" : "Moves";
  $("stepper").hidden = !review?.length;
  fill($("moves"), rows.reverse(), (row) => moveRow(row, visit));
  fill($("verdicts"), review ? [0, 1].map((side) => verdict(game, review, side)).filter(Boolean) : [], ([name, words]) =>
    make("p", {}, make("b", {}, name), words));
  for (const row of $("moves").querySelectorAll("button")) row.ariaCurrent = Number(row.value) === visited;
  const [list, current] = [$("moves"), $("moves").querySelector("[aria-current=true]")];
  if (current) list.scrollTop = Math.min(current.offsetTop, Math.max(list.scrollTop, current.offsetTop + current.offsetHeight - list.clientHeight));
}

function moveRow({ number, move, told, name, appraisal }, visit) {
  const small = (text) => make("small", { className: "muted" }, text);
  if (!move) return make("li", {}, make("div", {}, code("900"), make("span", {}, make("b", {}, name), small("9 reports game over"))));
  const cell = cellOf(move);
  const words = make("span", {}, make("b", {}, name), ` ${outcome(move.result)} at ${cell}`,
    small(`${move.code[0]} ${told}`));
  const mark = make("i", { className: "cell" });
  mark.dataset.mark = ["miss", "hit"][move.result] ?? "sunk";
  if (!appraisal) return make("li", {}, make("div", {}, code(move.code), words, mark));
  const { chance, best, bestChance } = appraisal;
  words.lastChild.replaceWith(best === cell
    ? make("small", { className: "good" }, `★ the best shot, at ${percent(chance)}`)
    : small(`${percent(chance)}; the best was ${best}, at ${percent(bestChance)}`));
  return make("li", {}, make("button", { value: number, onclick: () => visit(number) }, code(move.code), words, mark));
}

function verdict(game, review, side) {
  const own = review.filter((_, number) => game.moves[number].side === side);
  const mean = (field) => percent(own.reduce((sum, appraisal) => sum + appraisal[field], 0) / own.length);
  const best = own.filter(({ chance, bestChance }) => chance === bestChance).length;
  return own.length > 0 &&
    [nameOf(game, side), ` chose the best in ${best} of ${plural(own.length, "shot")}: on average ${mean("chance")} to hit, of a possible ${mean("bestChance")}.`];
}
