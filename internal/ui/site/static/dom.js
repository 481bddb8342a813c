// Small helpers for the page. Text only ever goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// setText leaves unchanged text alone, so that a screen reader does not repeat it.
// WebKit also loses a click if the text under the pointer is replaced during the press.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// fill makes a list show the items, keeping the rows that are unchanged, and so the focus.
export function fill(list, items, build) {
  const old = new Map([...list.children].map((row) => [row.key, row]));
  const rows = items.map((item) => {
    const key = JSON.stringify(item);
    const row = old.get(key) ?? Object.assign(build(item), { key });
    old.delete(key);
    return row;
  });
  for (const row of old.values()) row.remove();
  rows.forEach((row, i) => list.children[i] === row || list.insertBefore(row, list.children[i] ?? null));
}

let noticeTimer;

export function notify(text) {
  $("notice").textContent = text;
  $("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("notice").hidden = true), 6000);
}

export const plural = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
