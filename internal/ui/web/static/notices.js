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

// A game's page has room for one notice, so what can cost a game comes first.
const byUrgency = ["waiting", "joined", "challenged", "lost", "declined", "withdrawn", "message"];

export function showNotices(current = viewer) {
  viewer = current;
  const { challenges = [], away = [], rivals = [] } = viewer;
  // playing is the opponent on this page, if leaving it can lose the game.
  const playing = viewer.phase === "playing" && rivals.find((name) => name === viewer.names[1 - viewer.seat]);
  const noticeOf = (kinds) => ({ id, phase, ending, names, seat, moves }) => (
    { kind: kinds[phase] ?? ending, id, rival: names[1 - seat], playing, key: [id, seat, phase, moves].join("/") });
  const notices = [
    ...away.map(noticeOf({ playing: "waiting", over: "lost" })),
    ...challenges
      .filter(({ id }) => !away.some((game) => game.id === id))
      .map(noticeOf({ waiting: "challenged", placing: "joined", playing: "joined" })),
  ];
  const dismissed = latest("dismissed").map(({ key }) => key);
  const text = tab.get("message");
  shown = [...(text ? [{ kind: "message", text }] : []), ...notices.filter(({ key }) => !dismissed.includes(key))]
    .sort((a, b) => byUrgency.indexOf(a.kind) - byUrgency.indexOf(b.kind))
    .slice(0, $("game").hidden ? 3 : 1);
  $("notices").classList.toggle("urgent", shown[0]?.kind === "waiting");
  fill($("notices"), shown, noticeRow);
}

const dismiss = ({ key }) => keepLatest("dismissed", { key }, 50);

// A cancelled game needs no answer, so it does not follow the player to the next page.
addEventListener("hashchange", () => shown.filter(({ kind }) => ["declined", "withdrawn"].includes(kind)).forEach(dismiss));

export const join = (id) => action(async () => {
  await post(`games/${id}/join`);
  location.hash = id;
});
export const decline = (id) => action(() => post(`games/${id}/cancel`));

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
    case "withdrawn":
      return row([name, " cancelled your game."], close("OK"));
    case "joined":
      return row([name, " has joined your game.", risk], close("Later"), link("Play"));
    case "waiting":
      return row(["It is your turn against ", name, ", who can claim the win if you stay away."], close("Later"), link("Return"));
    case "lost":
      return row([name, " won your game, because you stayed away from it."], close("OK"), link("Review"));
    default:
      return row([text], close("OK"));
  }
}
