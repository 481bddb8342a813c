// Addresses name entries, since their places change when more games are played.
const entryHash = (name) => `#entry/${encodeURIComponent(name)}`;
const pairingHash = (name, other) => `#pairing/${encodeURIComponent(name)}/${encodeURIComponent(other)}`;
const placeOf = (name) => entries.findIndex((entry) => entry.name === name);
const link = (href, text) => make("a", { href }, make("bdi", {}, text));
const numberCell = (number) => make("td", { className: "num" }, grouped(number));
const gamesIn = (score) => score.wins + score.losses + score.draws;

function shaded(element, share) {
  element.style.setProperty("--share", share);
  return element;
}

function crossCell(entry, opponent, score) {
  if (!gamesIn(score)) return make("td");
  const share = score.wins / gamesIn(score);
  const counts = !opponent.outside;
  const title = `${entry.name} won ${score.wins} of ${gamesIn(score)} against ${opponent.name}` + (counts ? "" : ", which is outside the field; these games do not count");
  const percent = Math.round(100 * share);
  const cell = make("a", { href: pairingHash(entry.name, opponent.name), title, ariaLabel: title, tabIndex: -1 }, counts ? percent : `(${percent})`);
  return make("td", {}, shaded(cell, counts ? share : 0));
}

function drawCrossTable(table) {
  const heads = entries.map(({ name }, i) => make("th", { scope: "col", title: name }, i + 1));
  const rows = entries.map((entry, i) => {
    const head = make("th", { scope: "row", title: entry.name }, make("span", { className: "muted" }, i + 1), make("bdi", {}, entry.name));
    return make("tr", {}, head, ...entry.against.map((score, j) => crossCell(entry, entries[j], score)));
  });
  table.append(make("thead", {}, make("tr", {}, make("td"), ...heads)), make("tbody", {}, ...rows));
  table.classList.toggle("crowded", entries.length > 16);
  table.querySelector("a")?.setAttribute("tabindex", 0);
  table.addEventListener("keydown", moveInCrossTable);
}

// The cross table is one stop for Tab, and the arrow keys move within it.
function moveInCrossTable(event) {
  const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  const table = event.currentTarget;
  const from = event.target.closest("td");
  if (!move || !from || event.altKey) return;
  event.preventDefault();
  const at = (steps) => table.rows[from.parentElement.rowIndex + steps * move[0]]?.cells[from.cellIndex + steps * move[1]];
  for (let steps = 1; at(steps); steps++) {
    const target = at(steps).querySelector("a");
    if (!target) continue;
    event.target.tabIndex = -1;
    target.tabIndex = 0;
    return target.focus();
  }
}

// readEntry returns the template of an entry's page, and its score against each row of the standings.
async function readEntry(place) {
  const template = await itemAt(find("#entry-views"), place);
  const scores = template.dataset.results.split(" ").map((text) => {
    const [wins = 0, losses = 0, draws = 0] = text.split(",").map(Number);
    return { wins, losses, draws };
  });
  return { template, scores };
}

function opponentRow(entry, opponent, score) {
  const name = make("td", { className: "name" }, link(pairingHash(entry.name, opponent.name), opponent.name));
  if (opponent.outside) name.append(" ", make("span", { className: "why" }, "Outside the field: these games do not count."));
  const meter = shaded(make("div", { className: "meter" }), score.wins / gamesIn(score));
  return make("tr", {}, name, ...[score.wins, score.losses, score.draws].map(numberCell), make("td", { className: "chart" }, meter));
}

async function entryView(name) {
  const place = placeOf(name);
  if (place < 0) return missing("That entry");
  const { template, scores } = await readEntry(place);
  function draw() {
    const rows = scores.flatMap((score, j) => (gamesIn(score) ? opponentRow(entries[place], entries[j], score) : []));
    find("#entry").replaceChildren(template.content.cloneNode(true));
    find("#entry .opponents tbody")?.append(...rows);
    if (find("#entry .search")) startSearch(find("#entry .opponents"), rows.length);
  }
  return { id: "entry", title: name, draw };
}

function gameRow(game, showRuling) {
  const outcome = make("td", { className: game.stops ? "name bad" : "name" }, game.outcome);
  if (game.ruling && showRuling) outcome.append(" ", make("span", { className: "why" }, game.ruling));
  const number = make("td", { className: "whole" }, link(`#game/${game.game}`, `Game ${game.game}`));
  return make("tr", {}, number, make("td", { className: "name wide" }, game.first), outcome);
}

async function pairingView(name, other) {
  const names = [name, other];
  const [i, j] = names.map(placeOf);
  if (i < 0 || j < 0 || i === j) return missing("That pairing");
  // Each side's wins come from its own line, since a game that both forfeit is a loss for both.
  const noGames = { wins: 0, losses: 0, draws: 0 };
  const score = (await readEntry(i)).scores[j] ?? noGames;
  const otherScore = (await readEntry(j)).scores[i] ?? noGames;
  const kept = games.filter((game) => names.includes(game.first) && names.includes(game.second));
  const counts = !entries[i].outside && !entries[j].outside;
  function draw() {
    find("#pairing h1").replaceChildren(link(entryHash(name), name), " against ", link(entryHash(other), other));
    find("#pairing .score").textContent = `${score.wins} – ${otherScore.wins}` + (score.draws ? `, ${score.draws} drawn` : "");
    find("#pairing .outside").hidden = counts;
    find("#pairing .kept").textContent = !kept.length ? "This file holds no game of this pairing."
      : kept.length < gamesIn(score) ? "This file holds some of the games. Choose one to replay it." : "Choose one to replay it.";
    find("#pairing table").hidden = !kept.length;
    find("#pairing tbody").replaceChildren(...kept.map((game) => gameRow(game, counts))); // an outsider is named once, above
  }
  return { id: "pairing", title: `${name} against ${other}`, draw };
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
  // The season lists every week's caveats itself, and none of them changes a replay.
  for (const caveat of document.querySelectorAll(".caveat")) caveat.hidden = !["overview", "entry", "pairing"].includes(id);
});

if (find(".cross")) drawCrossTable(find(".cross"));
for (const card of document.querySelectorAll("[data-rows]:has(.search)")) startSearch(card, Number(card.dataset.rows));
views.set("entry", entryView).set("pairing", pairingView);
startRouter();
