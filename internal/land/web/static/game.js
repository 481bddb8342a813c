// A game that has begun: what a click or a key asks for, and the words beside the map.

import { $, fill, make, plural, setText } from "./dom.js";
import { drawMap, pieceAt, setUpMap } from "./map.js";

let rules, ask, game;
let chosen; // the selected tile
let wanted; // the kind of unit that the next click buys
let asking; // the action that is on its way
let deadline;

const isPlaying = () => game.winner < 0 && game.players[game.you]?.hitPoints > 0;
const isMyTurn = () => isPlaying() && game.turn === game.you;

// act ignores a second press while the first is on its way.
async function act(fields) {
  if (asking) return false;
  asking = ask("actions", fields);
  const done = await asking;
  asking = undefined;
  return Boolean(done);
}

// The server judges every action, so this only tells which one a click means.
async function press(tile) {
  const own = game.units.find((unit) => unit.tile === chosen && unit.owner === game.you);
  const piece = pieceAt(game, tile);
  let next = tile;
  if (wanted && piece?.owner !== game.you) {
    if (!(await act({ verb: "buy", kind: wanted, to: tile }))) return;
    next = undefined;
  } else if (own && isMyTurn() && piece?.owner !== game.you) {
    if ((await act({ verb: piece ? "attack" : "move", from: own.tile, to: tile })) && piece) next = own.tile;
  } else if (tile === chosen) {
    next = undefined;
  }
  choose(next);
}

function choose(tile, kind) {
  chosen = tile;
  wanted = kind;
  drawGame(game);
}

const toggleKind = (kind) => choose(undefined, kind === wanted ? undefined : kind);

function headline() {
  const nameOf = (seat) => game.players[seat].name;
  if (game.winner >= 0) return game.winner === game.you ? "You win." : `${nameOf(game.winner)} wins.`;
  const actions = `${plural(game.actionsLeft, "action")} left`;
  if (isMyTurn()) return `Your turn: ${actions}, ${plural(game.players[game.you].points, "point")}`;
  return `${nameOf(game.turn)}’s turn: ${actions}`;
}

function hint() {
  if (wanted) return `Choose a dashed tile for the ${wanted}.`;
  const unit = game.units.find(({ tile }) => tile === chosen);
  if (unit) {
    const can = [unit.canMove && "move", unit.canAttack && "attack"].filter(Boolean).join(" and ") || "do no more";
    const when = unit.owner === game.turn ? "in this turn" : "in its next turn";
    return `${game.players[unit.owner].name}’s ${unit.kind} has ${plural(unit.hitPoints, "hit point")}. It can ${can} ${when}.`;
  }
  if (game.winner >= 0) return "";
  if (!isPlaying()) return game.you < 0 ? "You are watching." : "You are out, and can watch the others.";
  if (game.players[game.you].isAway) return "The computer is playing for you.";
  if (!isMyTurn()) return "Choose any unit to see where it can go and strike.";
  return "Buy a unit, or choose one of yours. Then choose a dashed tile to move, or a ringed enemy to attack.";
}

function siege() {
  if (game.round < rules.siegeRound) return `The well counts from round ${rules.siegeRound}.`;
  const holder = game.players[pieceAt(game, rules.well)?.owner];
  return `${holder?.name ?? "Nobody"} holds the well.`;
}

function playerRow({ name, isAway, hitPoints, points, seat, isYou, hasTurn }) {
  const who = make("td", { className: "who" }, make("bdi", {}, name), isYou ? " (you)" : "", isAway ? ", played by the computer" : "");
  const row = make("tr", { className: hitPoints ? "" : "out" }, who, ...[hitPoints, points].map((n) => make("td", { className: "num" }, n)));
  row.dataset.seat = seat;
  if (hasTurn) row.setAttribute("aria-current", "true");
  return row;
}

function logRow({ by, text }) {
  const row = make("li", {}, text);
  row.dataset.seat = by;
  return row;
}

function showClock() {
  const warnFrom = 30;
  const seconds = Math.ceil((deadline - Date.now()) / 1000);
  setText($("clock"), seconds > 0 && seconds <= warnFrom ? `The computer takes this turn over in ${seconds} s.` : "");
}

// An action's result can arrive before its reply. Shown then, it would invite a press that act ignores.
export async function showGame(latest) {
  await asking;
  drawGame(latest);
}

function drawGame(latest) {
  if (latest !== game) deadline = Date.now() + 1000 * latest.secondsLeft;
  // What was chosen in one's own turn must not turn the next turn's first click into an action.
  if (game && latest.turn !== game.turn) chosen = wanted = undefined;
  game = latest;
  const me = game.players[game.you];
  document.title = isMyTurn() ? "Your turn · Skirmish" : "Skirmish";
  setText($("headline"), headline());
  setText($("round"), game.winner < 0 ? `Round ${game.round}. ${siege()}` : "");
  setText($("hint"), hint());
  showClock();
  drawMap(game, chosen, wanted);
  $("controls").hidden = $("leaving").hidden = !isPlaying();
  $("back").hidden = !me?.isAway;
  $("away").hidden = Boolean(me?.isAway);
  $("end").disabled = !isMyTurn();
  for (const button of $("shop").children) {
    button.disabled = !isMyTurn() || button.kind.cost > me.points;
    button.setAttribute("aria-pressed", button.kind.name === wanted);
  }
  const players = game.players.map((p, seat) => ({ ...p, seat, isYou: seat === game.you, hasTurn: seat === game.turn && game.winner < 0 }));
  fill($("players").tBodies[0], players, playerRow);
  $("log").replaceChildren(...game.log.map(logRow));
}

function onKey({ key, ctrlKey, metaKey, altKey, repeat }) {
  if ($("game").hidden || ctrlKey || metaKey || altKey || repeat) return;
  if (key === "Escape") choose();
  if (key.toLowerCase() === "e") $("end").click();
  const button = $("shop").children[key - 1];
  if (button && !button.disabled) {
    button.click();
    document.querySelector("#map .open")?.focus();
  }
}

export function setUpGame(...given) {
  [rules, ask] = given;
  setUpMap(rules.well, press);
  rules.kinds.forEach((kind, i) => {
    const button = make("button", { id: `buy-${kind.name}`, kind, onclick: () => toggleKind(kind.name) }, `${kind.name} ${kind.cost}`, make("kbd", {}, i + 1));
    $("shop").append(button);
  });
  $("end").onclick = () => act({ verb: "end" });
  $("away").onclick = () => ask("away");
  $("back").onclick = () => ask("back");
  $("give-up").onclick = () => confirm("Give up this game?") && act({ verb: "give up" });
  addEventListener("keydown", onKey);
  setInterval(showClock, 1000);
}
