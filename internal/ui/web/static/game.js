// A game's page, drawn afresh from each state that the server sends.

import { showDock } from "./dock.js";
import { $, fill, make, notify, percent, plural, setText } from "./dom.js";
import { headline } from "./headline.js";
import { cellOf, code, nameOf, neverAnswered, showLog, told } from "./log.js";
import { action } from "./press.js";
import { get, post } from "./server.js";
import { browser } from "./storage.js";
import { Waters, cellName, lengths } from "./waters.js";

const [near, far] = [new Waters($("near")), new Waters($("far"))];
let game, online;
let coaching = Boolean(browser.get("coach"));
let sent = null; // the tile of the shot that is on its way
let visited = null; // the move that the review shows
let scrollToBoard = false; // when that move is drawn
let fetched = new Map(); // odds and the review by path; null while on their way
let claimTimer;

export function showGame(state, connected) {
  const previous = state.id === game?.id && state.seat === game.seat ? game : null;
  // The coach's odds are the player's and the review's are the shooter's, under the same paths.
  if (previous?.phase !== state.phase) [sent, visited, fetched] = [null, null, new Map()];
  [game, online] = [state, connected];
  if (sent !== null && game.sides[1 - game.seat].marks[sent] !== ".") sent = null;
  draw();
  showClaim(game.claimIn);
  if (!previous || game.seat < 0) return;
  const justReady = !previous.sides[game.seat].ready && game.sides[game.seat].ready;
  const newPhase = previous.phase !== game.phase;
  // On a phone the Ready button is a screen below the status, which now says what comes next.
  if (justReady || (newPhase && game.phase !== "placing")) scrollTo(0, 0);
  // That button has gone, so the keyboard starts on the board to fire at.
  if (newPhase && game.phase === "playing") $("far").querySelector(".sea").focus({ preventScroll: true });
}

// showClaim counts down to when the player may claim the win from an opponent who has left.
function showClaim(seconds) {
  clearTimeout(claimTimer);
  $("claim").hidden = seconds === undefined || !online;
  $("claim").disabled = seconds > 0;
  setText($("claim"), seconds > 0 ? `Claim the win in ${seconds} s` : "Claim the win");
  if (seconds > 0) claimTimer = setTimeout(showClaim, 1000, seconds - 1);
}

// peek returns the answer to a question about this game if it has come, and redraws when it does.
function peek(path) {
  const answers = fetched;
  if (!answers.has(path) && online) {
    answers.set(path, null);
    get(`games/${game.id}/${path}`).then((answer) => {
      answers.set(path, answer);
      if (!$("game").hidden) draw();
    }, (error) => {
      answers.delete(path);
      notify(error.message);
    });
  }
  return answers.get(path);
}

const myTurn = () => online && sent === null && game.seat >= 0 && game.turn === game.seat;
const shotsAt = (side, upTo) => game.moves.slice(0, upTo).filter((move) => move.side !== side);
const byWhom = (move) => `${nameOf(game, move.side)}: ${told(move)}.`;

const moveLine = (move) => make("span", {}, code(move.code), " ", make("bdi", {}, nameOf(game, move.side)), `: ${told(move)}.`);

function showStatus(status) {
  const { name, doing } = status;
  if (!doing) setText($("status"), status);
  else if ($("status").textContent !== `${name} ${doing}`) $("status").replaceChildren(make("bdi", {}, name), ` ${doing}`);
}

function draw() {
  const { phase, seat, sides } = game;
  const nearSide = Math.max(seat, 0);
  const seated = seat === 0 || (seat === 1 && phase !== "waiting");
  const arranging = seated && ["waiting", "placing"].includes(phase) && !sides[seat].ready;
  let [status, detail] = headline(game, arranging);
  if (sent !== null) status = game.turn === seat || !sides[1].bot ? `Firing at ${cellName(sent)}…` : { name: game.names[1 - seat], doing: "is thinking" };
  if (!online) [status, detail] = ["Connection lost", "Trying to reach the server again…"];
  showStatus(status);
  fill($("detail"), [detail].flat(), (part) => (part.code ? moveLine(part) : make("span", {}, part)));
  $("spectators").textContent = `${game.spectators} watching`;
  document.title = `${myTurn() ? "● " : ""}${$("status").textContent} · Battleship`;
  $("banner").classList.toggle("active", myTurn());
  $("banner").classList.toggle("asking", game.rematch);
  $("game").classList.toggle("arranging", arranging);
  $("game").classList.toggle("playing", phase === "playing");
  $("game").classList.toggle("seated", seat >= 0);
  $("game").classList.toggle("visiting", visited !== null);
  $("dock").hidden = !arranging;
  $("table").hidden = phase === "cancelled";
  $("far").hidden = $("log").hidden = arranging;
  $("legend").hidden = arranging || phase === "cancelled";
  $("accept").hidden = phase !== "waiting" || !game.you || !(seat === 1 || (seat < 0 && !game.names[1]));
  $("rematch").hidden = phase !== "over" || seat < 0;
  setText($("rematch"), game.rematch ? "Accept the rematch" : "Play again");
  $("no-rematch").hidden = !game.rematch;
  $("coach").hidden = phase !== "playing" || seat < 0 || !sides[1].bot;
  $("coach").ariaPressed = coaching;
  $("resign").hidden = seat < 0 || Boolean(game.ending);
  setText($("resign"), phase === "playing" ? "Resign" : seated ? "Cancel game" : "Decline");
  $("last-key").textContent = visited === null ? "latest shot" : "shot taken";
  $("odds-key").hidden = visited === null && (!coaching || $("coach").hidden);

  if (arranging) showDock(near, game);
  else near.draw(scene(nearSide));
  far.draw(scene(1 - nearSide));
  showLog(game, phase === "over" ? peek("review") : null, visited, visit);
  // On a narrow screen the list of moves lies below the boards.
  if (scrollToBoard) (document.querySelector(".waters.active") ?? $("near")).scrollIntoView({ block: "nearest" });
  scrollToBoard = false;
}

// scene says what a side's board shows: now, or at the move that the review visits.
function scene(side) {
  const { seat, phase } = game;
  const { marks, fleet, present, bot } = game.sides[side];
  const shots = shotsAt(side, visited ?? undefined);
  const results = shots.map((shot) => shot.result);
  const hits = new Set(shots.filter((shot) => shot.result > 0).map(cellOf)); // an entry may repeat a shot
  const away = !present && ["placing", "playing"].includes(phase);
  const shown = {
    title: side === seat ? "Your fleet" : game.names[side] || "Empty seat",
    note: [bot && "bot", away && "away", `${16 - hits.size} of 16 unhit`].filter(Boolean).join(" · "),
    marks, ships: fleet?.split(" "), sunk: results.includes(9) ? lengths : results,
    last: shots.length > 0 && cellOf(shots.at(-1)),
    active: online && game.turn === 1 - side,
  };
  if (visited !== null) return { ...shown, ...pastScene(side) };
  if (game.faultyTurn && bot && !neverAnswered(game)) return { ...shown, last: game.faultyTurn.read.slice(1) };
  if (phase !== "playing" || seat !== 1 - side || !online) return shown;
  if (sent !== null) shown.sent = sent;
  // The odds change only with the player's own shots, so they are asked for as of the latest.
  const odds = coaching && !$("coach").hidden ? peek(`odds/${game.moves.findLastIndex((move) => move.side === seat) + 1}`) : null;
  const judge = (tile) => (sent !== null || cellName(tile) === shown.last ? null : judgeShot(tile, marks, odds));
  return { ...shown, odds, hint: hint(shots.at(-1), odds), judge, choose: (tile) => judgeShot(tile, marks).allowed && fire(tile) };
}

function hint(lastShot, odds) {
  if (sent !== null) return `Firing at ${cellName(sent)}…`;
  const advice = odds && `Likeliest: ${odds.best.slice(0, 3).join(", ")}.`;
  if (lastShot) return `${told(lastShot)}. ${advice || ""}`;
  return odds ? `${plural(odds.fleets, "fleet")} possible. ${advice}` : myTurn() ? "Click a tile to fire." : "";
}

// pastScene shows the board fired at as the shooter knew it, with the odds, and the other as its owner did.
function pastScene(side) {
  const move = game.moves[visited];
  const odds = peek(`odds/${visited}`);
  if (move.side === side) return { marks: odds?.ownMarks ?? "" };
  return { marks: odds?.marks ?? "", ships: [], odds, last: cellOf(move), active: true, hint: `Move ${visited + 1}. ${byWhom(move)}` };
}

function judgeShot(tile, marks, odds) {
  const cell = cellName(tile);
  if (marks[tile] !== ".") return { allowed: false, words: `You have already fired at ${cell}.` };
  if (!myTurn()) return { allowed: false, words: "Wait for your turn." };
  const code = `${game.moves.at(-1)?.result ?? 0}${cell}`;
  return { allowed: true, words: `Fire at ${cell}: code ${code}${odds ? `, ${percent(odds.chances[tile])} to hit` : ""}.` };
}

const act = (verb, fields) => post(`games/${game.id}/${verb}`, fields);

// fire takes no other shot until this one's result is on the board, or the request fails or times out.
function fire(tile) {
  sent = tile;
  draw();
  act("shots", { cell: cellName(tile) }).catch((error) => {
    if (sent !== tile || (online && game.turn !== game.seat)) return; // its result came after all, or a slow entry has the shot
    notify(error.message);
    sent = null;
    if (!$("game").hidden) draw();
  });
}

function visit(number) {
  visited = number >= 0 && number < game.moves.length ? number : null;
  scrollToBoard = true;
  // The boards stay as they are until the odds come, rather than blink.
  if (visited === null || peek(`odds/${visited}`)) draw();
}

const resign = action(() => act("resign"));
const cancel = action(async () => {
  await act("cancel");
  location.hash = "";
});
$("resign").onclick = (event) => (game.phase !== "playing" ? cancel(event) : confirm("Give up this game?") && resign(event));
$("accept").onclick = action(() => act("join"));
$("claim").onclick = action(() => act("claim"));
$("rematch").onclick = action(async () => (location.hash = (await act("rematch")).id));
$("no-rematch").onclick = action(() => post(`games/${game.rematchId}/cancel`));
$("coach").onclick = () => {
  coaching = !coaching;
  browser.set("coach", coaching);
  draw();
};
$("earlier").onclick = () => visit(Math.max(0, (visited ?? game.moves.length) - 1));
$("later").onclick = () => visit((visited ?? -1) + 1);
$("final").onclick = () => visit(-1);
