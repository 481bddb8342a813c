// Messages that stay, on any page, until they are answered or dismissed.

import { $, fill, make } from "./dom.js";
import { action, ignoreSecondClick } from "./press.js";
import { post } from "./server.js";
import { keepLatest, latest, tab } from "./storage.js";

let viewer = {}; // what the server last said of this player
let shown = [];

// announce shows a lasting message, in place of the last one.
export function announce(text) {
  tab.set("message", text);
  showNotices();
}

export function showNotices(current = viewer) {
  viewer = current;
  const { challenges = [], away = [], rivals = [] } = viewer;
  const noticeOf = (kinds) => ({ id, phase, names, seat, moves }) => (
    { kind: kinds[phase], id, rival: names[1 - seat], playing: rivals[0], key: [id, seat, phase, moves].join("/") });
  const notices = [
    ...away.map(noticeOf({ playing: "waiting", over: "lost" })),
    ...challenges
      .filter(({ id }) => !away.some((game) => game.id === id))
      .map(noticeOf({ waiting: "challenged", cancelled: "declined", placing: "joined", playing: "joined" })),
  ];
  const dismissed = latest("dismissed").map(({ key }) => key);
  const text = tab.get("message");
  shown = [...(text ? [{ kind: "message", text }] : []), ...notices.filter(({ key }) => !dismissed.includes(key))];
  // A game's page has room for one notice above the boards.
  shown = shown.slice(0, $("game").hidden ? 3 : 1);
  fill($("notices"), shown, noticeRow);
}

const dismiss = ({ key }) => keepLatest("dismissed", { key }, 50);

// A decline needs no answer, so it does not follow the player to the next page.
addEventListener("hashchange", () => shown.filter(({ kind }) => kind === "declined").forEach(dismiss));

export const join = (id) => action(async () => {
  await post(`games/${id}/join`);
  location.hash = id;
});
export const decline = (id) => action(() => post(`games/${id}/resign`));

function noticeRow(notice) {
  const { kind, text, id, rival, playing } = notice;
  const button = (label, onclick, className = "") => make("button", { onclick, className }, label);
  const link = (label) => make("a", { className: "button primary", href: `#${id}` }, label);
  const close = (label) => button(label, () => {
    ignoreSecondClick();
    if (kind === "message") tab.set("message", "");
    else dismiss(notice);
    showNotices();
  });
  const row = (words, ...buttons) => make("li", { className: "card row" }, make("span", {}, ...words), make("div", { className: "row" }, ...buttons));
  const name = make("b", {}, rival);
  const risk = playing ? ` ${playing} can claim the win if you leave your game.` : "";
  switch (kind) {
    case "challenged":
      return row([name, " challenges you.", risk], button("Decline", decline(id)), close("Later"), button("Accept", join(id), "primary"));
    case "declined":
      return row([name, " declined your challenge."], close("OK"));
    case "joined":
      return row([name, " has joined your game.", playing === rival ? "" : risk], close("Later"), link("Play"));
    case "waiting":
      return row(["It is your turn against ", name, ", who can claim the win if you stay away."], close("Later"), link("Return"));
    case "lost":
      return row([name, " won your game, because you stayed away from it."], close("OK"), link("Review"));
    default:
      return row([text], close("OK"));
  }
}
