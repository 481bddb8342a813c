// What the page remembers, for this tab and for the whole browser.

function open(name) {
  const memory = new Map();
  let storage = { getItem: (key) => memory.get(key), setItem: (key, text) => memory.set(key, text) };
  try {
    storage = window[name] ?? storage;
  } catch {
    // Storage is blocked: play works, but not across a reload.
  }
  return {
    get: (key) => JSON.parse(storage.getItem(`battleship.${key}`) ?? "null"),
    set: (key, value) => storage.setItem(`battleship.${key}`, JSON.stringify(value)),
  };
}

export const tab = open("sessionStorage");
export const browser = open("localStorage");

// keepLatest puts an item at the head of one of the browser's lists, in place of any with its key.
export function keepLatest(list, item, limit) {
  browser.set(list, [item, ...latest(list).filter(({ key }) => key !== item.key)].slice(0, limit));
}

export const latest = (list) => browser.get(list) ?? [];
