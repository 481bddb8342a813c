// The page's start: which game the address names, and who has a seat in it.

import { $, fill, make, notify, setText } from "./dom.js";
import { setUpGame, showGame } from "./game.js";
import { become, follow, get, player, post, stopFollowing } from "./server.js";
import { keepLatest, latest } from "./storage.js";

const keptSeats = 20;
const rules = await get("rules");
const gameID = () => encodeURIComponent(location.hash.slice(1));
const earlierSeat = () => latest("seats").find(({ key }) => key === gameID());

const sentence = (clause) => clause[0].toUpperCase() + clause.slice(1).trim().replace(/\.?$/, ".");

// ask sends a request about this game, and says why if it is refused.
async function ask(what, fields) {
  $("notice").hidden = true;
  try {
    return await post(`games${gameID() ? `/${gameID()}/${what}` : ""}`, fields);
  } catch (error) {
    notify(sentence(error.message));
  }
}

function takeSeat(seat) {
  become(seat);
  keepLatest("seats", seat, keptSeats);
  if (gameID() === seat.key) route();
  else location.hash = seat.key;
}

function showGathering(game) {
  const isSeated = game?.you >= 0;
  const isFull = game?.players.length === rules.seats;
  setText($("invitation"), !game ? "A game for two to four" : isSeated ? "Waiting to start" : isFull ? "This game is full" : "Join this game");
  fill($("seated"), game?.players.map(({ name }, seat) => ({ name, seat, isYou: seat === game.you })) ?? [], ({ name, seat, isYou }) => {
    const row = make("li", {}, make("bdi", {}, name), isYou ? " (you)" : "");
    row.dataset.seat = seat;
    return row;
  });
  $("enter").hidden = isSeated;
  $("sit").disabled = $("add-computer").disabled = isFull;
  setText($("sit"), game ? "Join" : "Open a game");
  $("return").hidden = !earlierSeat();
  setText($("return"), `Go on as ${earlierSeat()?.name}`);
  $("hosting").hidden = !isSeated;
  $("link").href = location.href;
  setText($("link"), location.href);
  $("loopback").hidden = !["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
}

function show(game) {
  const hasBegun = game?.round > 0;
  // Before the start, another tab of this browser may be another person.
  if (hasBegun && game.you < 0 && earlierSeat() && player.key !== gameID()) return takeSeat(earlierSeat());
  $("offline").hidden = true;
  $("gathering").hidden = hasBegun;
  $("game").hidden = !hasBegun;
  $("new-game").hidden = !(game?.winner >= 0);
  if (hasBegun) showGame(game);
  else showGathering(game);
}

function receive({ game, error }) {
  if (game) return show(game);
  notify(sentence(error));
  location.replace("#");
}

function route() {
  stopFollowing();
  if (gameID()) follow(`games/${gameID()}`, receive, () => ($("offline").hidden = false));
  else show();
}

function explainRules() {
  for (const blank of document.querySelectorAll("[data-rule]")) setText(blank, String(rules[blank.dataset.rule]));
  for (const { name, cost, hitPoints, attack, move, reach } of rules.kinds) {
    const figures = [cost, hitPoints, `${attack * rules.lowestRoll}–${attack * rules.highestRoll}`, move, reach];
    $("kinds").tBodies[0].append(make("tr", {}, make("td", {}, name), ...figures.map((figure) => make("td", { className: "num" }, figure))));
  }
}

$("enter").onsubmit = async (event) => {
  event.preventDefault();
  const name = $("name").value;
  const seated = await ask("join", { name });
  if (seated) takeSeat({ key: seated.id, token: seated.token, name });
};
$("return").onclick = () => takeSeat(earlierSeat());
$("add-computer").onclick = () => ask("computer");
$("start").onclick = () => ask("start");
$("name").value = latest("seats")[0]?.name ?? "";
explainRules();
setUpGame(rules, ask);
onhashchange = route;
route();
