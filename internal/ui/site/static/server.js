// Requests to the server, and the connection that follows its state.

import { latest, tab } from "./storage.js";

// A tab keeps the player it began with, so two tabs can be two players. A new tab is the latest player.
export let player = tab.get("player") ?? latest("players")[0] ?? {};

export function become(newPlayer) {
  player = newPlayer;
  tab.set("player", player);
}

const maxWait = 15_000; // for a reply; an entry may take 10 s over its first answer

async function request(method, path, body) {
  const unreachable = () => {
    throw new Error("The server did not answer: try again in a moment.");
  };
  const headers = { Authorization: `Bearer ${player.token ?? ""}` };
  const response = await fetch(`/api/${path}`, { method, body, headers, signal: AbortSignal.timeout(maxWait) }).catch(unreachable);
  const text = await response.text().catch(unreachable);
  if (!response.ok) throw new Error(text);
  return JSON.parse(text);
}

export const get = (path) => request("GET", path);
export const post = (path, fields = {}) => request("POST", path, JSON.stringify(fields));

const maxSilence = 40_000; // the server speaks at least every 15 s
export let stopFollowing = () => {};

// follow calls receive with each message about the lobby or a game, in place of whatever
// was followed before. When the connection drops, it calls dropped and connects again.
export function follow(path, receive, dropped) {
  let socket, timer;
  let wait = 250;
  const hangUp = () => {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  };
  const retry = () => {
    hangUp();
    timer = setTimeout(connect, wait);
    wait = Math.min(2 * wait, 4000);
    dropped();
  };
  const listen = () => {
    clearTimeout(timer);
    timer = setTimeout(retry, maxSilence);
  };
  const connect = () => {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/${path}/live`, ["battleship", player.token].filter(Boolean));
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      if (!update.error) wait = 250;
      listen();
      receive(update);
    };
    listen();
  };
  stopFollowing();
  stopFollowing = hangUp;
  window.onoffline = retry;
  connect();
}

become(player);
