// The lobby: whom to play, and the games there are.

import { $, attempt, fill, make } from "./dom.js";
import { get, post } from "./server.js";

const open = async (opponent) => (location.hash = (await post("games", opponent)).id);

export function showLobby({ you, people, games }) {
  const own = games.filter((game) => game.seat >= 0);
  const byUrgency = (list) => list.toSorted((a, b) => urgency(b) - urgency(a)).map((game) => ({ game, you }));
  document.title = own.some((game) => urgency(game) === 3) ? "● Your move · Battleship" : "Battleship";
  $("start").hidden = $("own").hidden = !you;
  fill($("people"), people.filter((name) => name !== you), personRow);
  fill($("own-games"), byUrgency(own), gameRow);
  fill($("other-games"), byUrgency(games.filter((game) => game.seat < 0)), gameRow);
}

const invited = (game) => game.phase === "waiting" && game.seat === 1;
const vacant = (game) => game.phase === "waiting" && !game.names[1];

function urgency(game) {
  if (invited(game) || (game.seat >= 0 && game.turn === game.seat)) return 3;
  if (vacant(game)) return 2;
  return game.phase === "over" ? 0 : 1;
}

function personRow(name) {
  const onclick = attempt(() => open({ person: name }));
  return make("li", {}, make("b", {}, name), make("button", { onclick, ariaLabel: `Challenge ${name}` }, "Challenge"));
}

function gameRow({ game, you }) {
  const [host, guest] = game.names;
  const state = {
    waiting: invited(game) ? "challenges you" : `waiting for ${guest || "an opponent"}`,
    placing: "placing ships",
    playing: game.turn === game.seat ? "your turn" : "in play",
    over: `${game.winner === game.seat ? "you" : game.names[game.winner]} won`,
  }[game.phase];
  const title = game.phase === "waiting" ? [make("b", {}, host)] : [make("b", {}, host), " v ", make("b", {}, guest)];
  const row = make("li", {}, make("div", {}, ...title, make("small", { className: "muted" }, state)));
  if (invited(game)) row.append(make("button", { onclick: attempt(() => post(`games/${game.id}/resign`)) }, "Decline"));
  if (invited(game) || (you && game.seat < 0 && vacant(game))) {
    const onclick = attempt(async () => {
      await post(`games/${game.id}/join`);
      location.hash = game.id;
    });
    row.append(make("button", { className: "primary", onclick }, invited(game) ? "Accept" : "Join"));
  } else {
    const label = game.phase === "over" ? "Review" : game.seat >= 0 ? "Return" : "Watch";
    row.append(make("a", { className: urgency(game) === 3 ? "button primary" : "button", href: `#${game.id}` }, label));
  }
  return row;
}

function offer(id, choices) {
  $(id).append(...choices.map((choice) => new Option(choice.name, choice.name, choice.default, choice.default)));
  $(id).onchange = () => ($(`${id}-summary`).textContent = choices[$(id).selectedIndex].summary);
  $(id).onchange();
}

$("versus-bot").onsubmit = attempt(() => open({ bot: `${$("targeter").value}/${$("placer").value}` }));
$("open-game").onclick = attempt(() => open({}));
attempt(async () => {
  const { targeters, placers } = await get("bots");
  offer("targeter", targeters);
  offer("placer", placers);
})();
