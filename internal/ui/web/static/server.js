// Talk with the server.

import { $, notify } from "./dom.js";

// A tab keeps the player it began with, so two tabs can be two players; a new tab is the latest one.
const stores = ["sessionStorage", "localStorage"].flatMap((name) => {
  try {
    return window[name] ?? [];
  } catch {
    return []; // blocked: play works, but not across a reload
  }
});

export const recall = (key) => stores.map((store) => store.getItem(key)).find((value) => value !== null) ?? "";
export const remember = (key, value) => stores.forEach((store) => store.setItem(key, value));

let token = recall("token");
stores[0]?.setItem("token", token);

export function become(newToken) {
  token = newToken;
  if (token) remember("token", token);
}

async function request(method, path, body) {
  const response = await fetch(`/api/${path}`, { method, body, headers: { Authorization: `Bearer ${token}` } }).catch(() => {
    throw new Error("The server cannot be reached: try again in a moment.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const get = (path) => request("GET", path);
export const post = (path, fields = {}) => request("POST", path, JSON.stringify(fields));

const longestSilence = 40_000; // the server speaks at least every 15 s
let stopFollowing = () => {};

// follow calls show with each new state of the lobby or a game, in place of
// whatever was followed before, and reconnects whenever the connection drops.
export function follow(path, show) {
  let socket, timer, previous;
  let wait = 250;
  const hangUp = () => {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  };
  const retry = () => {
    hangUp();
    $("offline").hidden = false;
    timer = setTimeout(connect, wait);
    wait = Math.min(2 * wait, 4000);
  };
  const listen = () => {
    clearTimeout(timer);
    timer = setTimeout(retry, longestSilence);
  };
  const connect = () => {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/${path}/live`, ["battleship", token].filter(Boolean));
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      listen();
      const update = JSON.parse(data);
      if (update.error) {
        notify(update.error);
        if (update.gone) location.replace("#");
        return;
      }
      wait = 250;
      $("offline").hidden = true;
      if (data !== previous) show(update);
      previous = data;
    };
    listen();
  };
  stopFollowing();
  stopFollowing = hangUp;
  connect();
}
