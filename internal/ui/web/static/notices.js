// Messages that stay, on any page, until they are answered or dismissed.

import { $, fill, make } from "./dom.js";
import { action } from "./press.js";
import { post } from "./server.js";
import { keepLatest, latest, tab } from "./storage.js";

let challenges = [];

// announce shows a lasting message, in place of the last one.
export function announce(text) {
  tab.set("message", text);
  showNotices();
}

export function showNotices(current = challenges) {
  challenges = current;
  const dismissed = latest("dismissed").map(({ key }) => key);
  const notices = challenges.map(({ id, phase, names, seat }) => ({ id, phase, rival: names[1 - seat], key: `${id}/${seat}/${phase}` }));
  const text = tab.get("message");
  fill($("notices"), [...(text ? [{ text }] : []), ...notices.filter(({ key }) => !dismissed.includes(key)).slice(0, 3)], noticeRow);
}

export const join = (id) => action(async () => {
  await post(`games/${id}/join`);
  location.hash = id;
});
export const decline = (id) => action(() => post(`games/${id}/resign`));

function noticeRow({ text, id, phase, rival, key }) {
  const button = (label, onclick, className = "") => make("button", { onclick, className }, label);
  const row = (words, ...buttons) => make("li", { className: "card row" }, make("span", {}, ...words), make("div", { className: "row" }, ...buttons));
  if (text) return row([text], button("OK", () => announce("")));
  const name = make("b", {}, rival);
  const dismiss = () => {
    keepLatest("dismissed", { key }, 50);
    showNotices();
  };
  if (phase === "waiting") return row([name, " challenges you."], button("Decline", decline(id)), button("Accept", join(id), "primary"));
  if (phase === "cancelled") return row([name, " declined your challenge."], button("OK", dismiss));
  return row([name, " has joined your game."], button("Later", dismiss), make("a", { className: "button primary", href: `#${id}` }, "Play"));
}
