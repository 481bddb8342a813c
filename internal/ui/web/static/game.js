// A game's page, drawn afresh from each state that the server sends.

import { $, attempt, fill, make, percent, plural, setText } from "./dom.js";
import { get, post } from "./server.js";
import { showDock } from "./dock.js";
import { cellOf, code, nameOf, outcome, showLog } from "./log.js";
import { Waters, cellName, lengths } from "./waters.js";

const [near, far] = [new Waters($("near")), new Waters($("far"))];
let game;
let coaching = false;
let visited = null; // the move that the review shows
let fetched = new Map(); // odds and the review by path; null while on their way

export function showGame(state) {
  const previous = state.id === game?.id ? game : null;
  // The coach's odds are the player's and the review's are the shooter's, under the same paths.
  if (previous?.phase !== state.phase) [visited, fetched] = [null, new Map()];
  game = state;
  draw();
  // The Ready button has gone, so the keyboard starts on the board to fire at.
  if (previous && previous.phase !== "playing" && game.phase === "playing" && game.seat >= 0) {
    far.cells[40].focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

// peek returns the answer to a question about this game if it has come, and redraws when it does.
function peek(path) {
  const answers = fetched;
  if (!answers.has(path)) {
    answers.set(path, null);
    attempt(async () => {
      answers.set(path, await get(`games/${game.id}/${path}`).catch((error) => {
        answers.delete(path);
        throw error;
      }));
      if (!$("game").hidden) draw();
    })();
  }
  return answers.get(path);
}

const myTurn = () => game.seat >= 0 && game.turn === game.seat;
const told = (move) => `${nameOf(game, move.side)} ${outcome(move.result)} at ${cellOf(move)}.`;
const shotsAt = (side, upTo) => game.moves.slice(0, upTo).filter((move) => move.side !== side);

function draw() {
  const { phase, seat, sides } = game;
  const nearSide = Math.max(seat, 0);
  const seated = seat === 0 || (seat === 1 && phase !== "waiting");
  const arranging = seated && ["waiting", "placing"].includes(phase) && !sides[seat].ready;
  const [status, detail] = headline(arranging);
  setText($("status"), status);
  fill($("detail"), [detail].flat(), (part) => (part.code ? make("span", {}, code(part.code), " ", told(part)) : make("span", {}, part)));
  $("spectators").hidden = game.spectators === 0;
  $("spectators").textContent = `${game.spectators} watching`;
  document.title = `${myTurn() ? "● " : ""}${status} · Battleship`;
  $("banner").classList.toggle("active", myTurn());
  $("game").classList.toggle("arranging", arranging);
  $("game").classList.toggle("seated", seat >= 0);
  $("game").classList.toggle("visiting", visited !== null);
  $("dock").hidden = !arranging;
  $("far").hidden = $("log").hidden = $("legend").hidden = arranging;
  $("accept").hidden = phase !== "waiting" || !game.you || !(seat === 1 || (seat < 0 && !game.names[1]));
  $("rematch").hidden = phase !== "over" || seat < 0;
  $("rematch").textContent = game.rematch ? "Accept the rematch" : "Play again";
  $("coach").hidden = phase !== "playing" || seat < 0 || !sides[1].bot;
  $("coach").ariaPressed = coaching;
  $("resign").hidden = seat < 0 || phase === "over" || phase === "cancelled";
  $("resign").textContent = phase === "playing" ? "Resign" : seated ? "Cancel game" : "Decline";
  $("last-key").textContent = visited === null ? "latest shot" : "shot taken";
  $("odds-key").hidden = visited === null && (!coaching || $("coach").hidden);

  if (arranging) showDock(near, game);
  else near.draw(scene(nearSide));
  far.draw(scene(1 - nearSide));
  showLog(game, phase === "over" ? peek("review") : null, visited, visit);
}

// headline returns the status, and under it a sentence or the latest moves.
function headline(arranging) {
  const { phase, seat, names, moves, winner, turn } = game;
  const rival = names[1 - seat];
  if (arranging) return ["Place your fleet", phase === "waiting" ? `Waiting for ${rival || "someone"} to join.` : `You are playing ${rival}.`];
  switch (phase) {
    case "waiting":
      if (seat === 0) return [`Waiting for ${rival || "an opponent"}`, "They can join from the lobby, or from this page's address."];
      return [seat === 1 ? `${rival} challenges you` : `${names[0]} is waiting for ${names[1] || "an opponent"}`, "A coin decides who starts."];
    case "placing":
      return seat < 0 ? [names.join(" v "), "The fleets are being placed."] : [`Waiting for ${rival}`, "They are placing their fleet."];
    case "playing":
      return [myTurn() ? "Your turn" : `${names[turn]} is aiming`, moves.length > 0 ? moves.slice(-2) : "000 tells the first player to start."];
    case "over":
      return [
        winner === seat ? "You win!" : `${names[winner]} wins`,
        moves.at(-1)?.result === 9 ? `All five ships sunk in ${plural(shotsAt(1 - winner).length, "shot")}.` : `${nameOf(game, 1 - winner)} resigned.`,
      ];
    default:
      return ["Game cancelled", "One side left before the first shot."];
  }
}

// scene says what a side's waters show: now, or at the move that the review visits.
function scene(side) {
  const { seat, phase } = game;
  const { marks, fleet, present, bot } = game.sides[side];
  const shots = shotsAt(side, visited ?? undefined);
  const sunk = shots.map((shot) => shot.result);
  const away = !present && ["placing", "playing"].includes(phase);
  const shown = {
    title: side === seat ? "Your waters" : game.names[side] || "Empty seat",
    note: [bot && "bot", away && "away", `${16 - sunk.filter(Boolean).length} of 16 unhit`].filter(Boolean).join(" · "),
    marks, ships: fleet?.split(" "), sunk: sunk.includes(9) ? lengths : sunk,
    last: shots.length > 0 && cellOf(shots.at(-1)),
    active: game.turn === 1 - side,
  };
  if (visited !== null) return { ...shown, ...pastScene(side) };
  if (phase !== "playing" || seat !== 1 - side) return shown;
  // The odds change only with the player's own shots, so they are asked for as of the latest.
  const odds = coaching && !$("coach").hidden ? peek(`odds/${game.moves.findLastIndex((move) => move.side === seat) + 1}`) : null;
  const hint = odds ? `${plural(odds.fleets, "fleet")} possible. Best: ${odds.best.slice(0, 4).join(", ")}.` : myTurn() ? "Click a tile to fire." : "";
  return { ...shown, odds, hint, judge: (tile) => judgeShot(tile, marks, odds), choose: (tile) => judgeShot(tile, marks).allowed && fire(tile) };
}

// pastScene shows the waters fired at as the shooter knew them, with the odds, and the others as their owner did.
function pastScene(side) {
  const move = game.moves[visited];
  const odds = peek(`odds/${visited}`);
  if (move.side === side) return { marks: odds?.ownMarks ?? "" };
  const hint = `Move ${visited + 1}: ${told(move)}`;
  return { marks: odds?.marks ?? "", ships: [], odds, last: cellOf(move), active: true, hint };
}

function judgeShot(tile, marks, odds) {
  const cell = cellName(tile);
  if (marks[tile] !== ".") return { allowed: false, words: `You have fired at ${cell}.` };
  if (!myTurn()) return { allowed: false, words: "Wait for your turn." };
  const code = `${game.moves.at(-1)?.result ?? 0}${cell}`;
  return { allowed: true, words: `Fire at ${cell}: code ${code}${odds ? `, ${percent(odds.chances[tile])} to hit` : ""}.` };
}

const act = (verb, fields) => post(`games/${game.id}/${verb}`, fields);
const fire = (tile) => attempt(() => act("shots", { cell: cellName(tile) }))();

function visit(number) {
  visited = number >= 0 && number < game.moves.length ? number : null;
  // The boards stay as they are until the odds come, rather than blink.
  if (visited === null || peek(`odds/${visited}`)) draw();
}

$("accept").onclick = attempt(() => act("join"));
$("rematch").onclick = attempt(async () => (location.hash = (await act("rematch")).id));
$("resign").onclick = attempt(async () => {
  const playing = game.phase === "playing";
  if (playing && !confirm("Give up this game?")) return;
  await act("resign");
  if (!playing) location.hash = "";
});
$("coach").onclick = () => {
  coaching = !coaching;
  draw();
};
$("earlier").onclick = () => visit(Math.max(0, (visited ?? game.moves.length) - 1));
$("later").onclick = () => visit((visited ?? -1) + 1);
$("final").onclick = () => visit(-1);
