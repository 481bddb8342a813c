// Addresses name entries, since their places change when more games are played.
const entryHash = (name) => `#entry/${encodeURIComponent(name)}`;
const pairingHash = (name, other) => `#pairing/${encodeURIComponent(name)}/${encodeURIComponent(other)}`;
const placeOf = (name) => entries.findIndex((entry) => entry.name === name);
const link = (href, text) => make("a", { href }, make("bdi", {}, text));
const numberCell = (number, className = "") => make("td", { className: `num ${className}` }, number);
const gamesIn = (score) => score.wins + score.losses + score.draws;

function shaded(element, share) {
  element.style.setProperty("--share", share);
  return element;
}

function drawCrossTable(table) {
  const heads = entries.map(({ name }, i) => make("th", { scope: "col", title: name }, i + 1));
  const rows = entries.map(({ name, against }, i) =>
    make("tr", {}, make("th", { scope: "row", title: name }, make("span", { className: "muted" }, i + 1), make("bdi", {}, name)),
      ...against.map((score, j) => {
        if (!gamesIn(score)) return make("td");
        const share = score.wins / gamesIn(score);
        const title = `${name} won ${score.wins} of ${gamesIn(score)} against ${entries[j].name}`;
        const href = pairingHash(name, entries[j].name);
        return make("td", {}, shaded(make("a", { href, title, ariaLabel: title, tabIndex: -1 }, Math.round(100 * share)), share));
      })));
  table.append(make("thead", {}, make("tr", {}, make("td"), ...heads)), make("tbody", {}, ...rows));
  table.classList.toggle("crowded", entries.length > 16);
  table.querySelector("a")?.setAttribute("tabindex", 0);
}

// The cross table is one stop for Tab, and the arrow keys move within it.
function moveInCrossTable(event) {
  const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  const [table, from] = [event.currentTarget, event.target.closest("td")];
  if (!move || !from || event.altKey) return;
  event.preventDefault();
  const at = (steps) => table.rows[from.parentElement.rowIndex + steps * move[0]]?.cells[from.cellIndex + steps * move[1]];
  for (let steps = 1; at(steps); steps++) {
    const target = at(steps).querySelector("a");
    if (!target) continue;
    [event.target.tabIndex, target.tabIndex] = [-1, 0];
    return target.focus();
  }
}

function showEntry(name) {
  const place = placeOf(name);
  if (place < 0) return missing("That entry");
  find("#entry").replaceChildren(document.querySelectorAll("template.entry")[place].content.cloneNode(true));
  for (const item of document.querySelectorAll(`#overview [data-of="${place}"]`)) {
    find(".own-items").appendChild(item.cloneNode(true)).querySelector("details")?.setAttribute("open", "");
  }
  find(".opponents tbody")?.append(...entries[place].against.flatMap((score, j) => gamesIn(score)
    ? make("tr", {}, make("td", { className: "name" }, link(pairingHash(name, entries[j].name), entries[j].name)),
      numberCell(score.wins), numberCell(score.losses), numberCell(score.draws, "wide"),
      make("td", { className: "chart" }, shaded(make("div", { className: "meter" }), score.wins / gamesIn(score))))
    : []));
  return { id: "entry", title: name };
}

function showPairing(name, other) {
  const [names, i, j] = [[name, other], placeOf(name), placeOf(other)];
  if (i < 0 || j < 0 || i === j) return missing("That pairing");
  const score = entries[i].against[j];
  const kept = games.filter((game) => names.includes(game.first) && names.includes(game.second));
  find("#pairing h1").replaceChildren(link(entryHash(name), name), " against ", link(entryHash(other), other));
  find("#pairing .score").textContent = `${score.wins} – ${entries[j].against[i].wins}` + (score.draws ? `, ${score.draws} drawn` : "");
  find("#pairing .kept").textContent = !kept.length ? "This file holds no game of this pairing."
    : kept.length < gamesIn(score) ? "This file holds some of the games. Choose one to replay it." : "Choose one to replay it.";
  find("#pairing table").hidden = !kept.length;
  find("#pairing tbody").replaceChildren(...kept.map((game) =>
    make("tr", {}, make("td", { className: "whole" }, link(`#game/${game.game}`, `Game ${game.game}`)), make("td", { className: "name wide" }, game.first),
      make("td", { className: game.stops ? "name bad" : "name" }, game.outcome))));
  return { id: "pairing", title: `${name} against ${other}` };
}

// A phone shows no scroll bar, and a figure that is cut off reads as another: 100 as 10.
function markWideTables() {
  for (const { classList, scrollWidth, scrollLeft, clientWidth } of document.querySelectorAll(".scroll")) {
    classList.toggle("overflows", scrollWidth > clientWidth + 1);
    classList.toggle("cut", scrollWidth - scrollLeft > clientWidth + 1);
  }
}

for (const type of ["viewchange", "resize", "scroll"]) addEventListener(type, markWideTables, true);
addEventListener("viewchange", ({ detail: { id, names } }) => {
  if (id === "game") Object.assign(find("#game .back"), { href: pairingHash(...names), textContent: "All games of this pairing" });
  for (const caveat of document.querySelectorAll(".caveat")) caveat.hidden = id === "season"; // it lists every week's
});

drawCrossTable(find(".cross"));
find(".cross").addEventListener("keydown", moveInCrossTable);
views.set("entry", showEntry).set("pairing", showPairing);
startRouter();
