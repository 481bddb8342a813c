// Chooses the page: the lobby, or the game that the address names. It also keeps track of who is playing.

import { $, fill, make, notify } from "./dom.js";
import { showGame } from "./game.js";
import { loadBots, showLobby } from "./lobby.js";
import { announce, showNotices } from "./notices.js";
import { action, stateShown, untilShown } from "./press.js";
import { become, follow, player, post } from "./server.js";
import { keepLatest, latest, tab } from "./storage.js";

let state = null; // {lobby} or {game}, as last received
let switching = false; // to another name

function route() {
  const id = location.hash.match(/^#(\w+)$/)?.[1];
  $("page").inert = true; // what it shows is on its way out
  untilShown(() => follow(id ? `games/${id}` : "lobby", receive, () => show(false)));
}

async function receive({ server, error, gone, lobby, game }) {
  const restarted = server !== (tab.get("server") ?? server);
  tab.set("server", server);
  if (restarted) announce("The server restarted, so the games that were in play have ended.");
  else if (gone) announce(error);
  else if (error) notify(error);
  if (gone) history.replaceState(null, "", "#");
  if (restarted) {
    loadBots();
    if (player.name) await enter(player).catch((refusal) => notify(refusal.message));
  }
  if (restarted || gone) return route();
  if (error) return;
  for (const summary of lobby?.games ?? [game]) summary.names[1] = summary.label ?? summary.names[1];
  state = { lobby, game };
  show(true);
}

function show(online) {
  $("offline").hidden = online;
  $("page").inert = false;
  stateShown();
  if (!state) return;
  const { lobby, game } = state;
  const { you } = lobby ?? game;
  const arriving = $(game ? "game" : "lobby").hidden;
  $("you").textContent = you;
  $("switch").hidden = !you || switching;
  $("welcome").hidden = !switching && (Boolean(you) || (game && game.phase !== "waiting"));
  $("lobby").hidden = !lobby || switching;
  $("game").hidden = !game || switching;
  $("to-lobby").hidden = !game;
  $("spectators").hidden = !game?.spectators;
  fill($("known"), latest("players"), (known) => make("button", { onclick: enterAs(() => known) }, `Continue as ${known.name}`));
  showNotices(online ? (lobby ?? game) : {});
  if (game) showGame(game, online);
  else showLobby(lobby, online);
  if (arriving) scrollTo(0, 0);
}

const keyOf = (name) => name.trim().toLowerCase();

// enter joins the lobby by a name. With the token that this browser has for it, that is the same player again.
async function enter({ name, token = latest("players").find(({ key }) => key === keyOf(name))?.token }) {
  become({ key: keyOf(name), name: name.trim(), token: (await post("people", { name, token })).token });
  keepLatest("players", player, 6);
}

const enterAs = (chosen) => action(async () => {
  await enter(chosen());
  switching = false;
  route();
});

$("enter").onsubmit = enterAs(() => ({ name: $("name").value }));
$("switch").onclick = () => {
  switching = true;
  show($("offline").hidden);
  $("name").value = "";
  $("name").focus();
};
addEventListener("hashchange", () => {
  switching = false;
  route();
});
route();
loadBots();
