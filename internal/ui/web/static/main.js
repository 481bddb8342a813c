// Chooses the page: the lobby, or the game that the address names.

import { $, attempt } from "./dom.js";
import { become, follow, post, recall, remember } from "./server.js";
import { showLobby } from "./lobby.js";
import { showGame } from "./game.js";

function route() {
  const id = location.hash.match(/^#(\w+)$/)?.[1];
  follow(id ? `games/${id}` : "lobby", ({ lobby, game }) => {
    const { you } = lobby ?? game;
    const arriving = $(game ? "game" : "lobby").hidden;
    $("you").textContent = you;
    $("switch").hidden = !you || !lobby;
    $("welcome").hidden = Boolean(you) || (game && game.phase !== "waiting");
    $("lobby").hidden = !lobby;
    if (lobby) $("spectators").hidden = true;
    $("game").hidden = $("to-lobby").hidden = !game;
    if (game) showGame(game);
    else showLobby(lobby);
    if (arriving) scrollTo(0, 0);
  });
}

$("name").value = recall("name");
$("enter").onsubmit = attempt(async () => {
  become((await post("people", { name: $("name").value })).token);
  remember("name", $("name").value);
  route();
});
$("switch").onclick = () => {
  become(""); // until a new name is taken, a reload brings the old one back
  $("name").value = "";
  route();
};
addEventListener("hashchange", route);
route();
