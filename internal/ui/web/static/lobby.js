// The lobby: whom to play, and the games there are.

import { $, fill, make } from "./dom.js";
import { decline, join } from "./notices.js";
import { action } from "./press.js";
import { get, post } from "./server.js";

const open = (opponent) => action(async () => (location.hash = (await post("games", opponent())).id));

export function showLobby({ you, people, games }, online) {
  if (!online) games = games.map((game) => ({ ...game, turn: -1 })); // nobody can move
  const own = games.filter((game) => game.seat >= 0);
  const byUrgency = (list) => list.toSorted((a, b) => urgency(b) - urgency(a)).map((game) => ({ game, you }));
  document.title = own.some((game) => urgency(game) === 3) ? "● Your move · Battleship" : "Battleship";
  $("start").hidden = $("own").hidden = !you;
  fill($("people"), people.filter((name) => name !== you), personRow);
  fill($("own-games"), byUrgency(own), gameRow);
  fill($("other-games"), byUrgency(games.filter((game) => game.seat < 0)), gameRow);
}

const invited = (game) => game.phase === "waiting" && game.seat === 1;
const myTurn = (game) => game.seat >= 0 && game.turn === game.seat;
const vacant = (game) => game.phase === "waiting" && !game.names[1];

function urgency(game) {
  if (invited(game) || myTurn(game)) return 3;
  if (vacant(game)) return 2;
  return game.phase === "over" ? 0 : 1;
}

function personRow(name) {
  const onclick = open(() => ({ person: name }));
  return make("li", {}, make("b", {}, name), make("button", { onclick, ariaLabel: `Challenge ${name}` }, "Challenge"));
}

function gameRow({ game, you }) {
  const [host, guest] = game.names;
  const state = {
    waiting: invited(game) ? "challenges you" : `waiting for ${guest || "an opponent"}`,
    placing: "placing ships",
    playing: myTurn(game) ? "your turn" : "in play",
    over: `${game.winner === game.seat ? "you" : game.names[game.winner]} won`,
  }[game.phase];
  const title = game.phase === "waiting" ? [make("b", {}, host)] : [make("b", {}, host), " v ", make("b", {}, guest)];
  const row = make("li", {}, make("div", {}, ...title, make("small", { className: "muted" }, state)));
  if (invited(game)) row.append(make("button", { onclick: decline(game.id) }, "Decline"));
  if (invited(game) || (you && game.seat < 0 && vacant(game))) {
    row.append(make("button", { className: "primary", onclick: join(game.id) }, invited(game) ? "Accept" : "Join"));
  } else {
    const label = game.phase === "over" ? "Review" : game.seat >= 0 ? "Return" : "Watch";
    row.append(make("a", { className: urgency(game) === 3 ? "button primary" : "button", href: `#${game.id}` }, label));
  }
  return row;
}

function offer(id, choices) {
  $(id).replaceChildren(...choices.map((choice) => new Option(choice.name, choice.name, choice.default, choice.default)));
  $(id).onchange = () => ($(`${id}-summary`).textContent = choices[$(id).selectedIndex].summary);
  $(id).onchange();
}

function entryRow(name) {
  const onclick = open(() => ({ bot: name }));
  return make("li", {}, make("b", {}, name), make("button", { onclick, className: "primary", ariaLabel: `Play ${name}` }, "Play"));
}

let retryTimer;

// loadBots fills the menus, and keeps trying until it can.
export async function loadBots() {
  clearTimeout(retryTimer);
  try {
    const { targeters, placers, entries } = await get("bots");
    offer("targeter", targeters);
    offer("placer", placers);
    fill($("entries"), entries, entryRow);
    $("versus-entry").hidden = entries.length === 0;
    $("play-bot").disabled = false;
  } catch {
    retryTimer = setTimeout(loadBots, 1000);
  }
}

$("versus-bot").onsubmit = open(() => ({ bot: `${$("targeter").value}/${$("placer").value}` }));
$("open-game").onclick = open(() => ({}));
