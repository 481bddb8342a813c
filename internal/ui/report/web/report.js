
const { entries, games } = JSON.parse(document.getElementById("data").textContent);
const find = (selector) => document.querySelector(selector);
const link = (href, text) => make("a", { href }, make("bdi", {}, text));
const figureCell = (text, className = "") => make("td", { className: `num ${className}` }, text);
const figure = (value) => (value == null ? null : (Math.round(10 * value) / 10).toFixed(1));
const gamesIn = (score) => score.wins + score.losses + score.draws;
const placeOf = (name) => entries.findIndex((entry) => entry.entry === name);

function shaded(element, share) {
  element.style.setProperty("--share", share);
  return element;
}

// The cross table is one stop for Tab, and the arrow keys move within it.
function drawCrossTable() {
  const table = find(".cross");
  const heads = entries.map((entry, i) => make("th", { scope: "col", title: entry.entry }, i + 1));
  const rows = entries.map((entry, i) =>
    make("tr", {}, make("th", { scope: "row", title: entry.entry }, make("span", { className: "muted" }, i + 1), make("bdi", {}, entry.entry)),
      ...entry.against.map((score, j) => {
        if (!gamesIn(score)) return make("td");
        const share = score.wins / gamesIn(score);
        const title = `${entry.entry} won ${score.wins} of ${gamesIn(score)} against ${entries[j].entry}`;
        return make("td", {}, shaded(make("a", { href: `#pairing/${i}/${j}`, title, ariaLabel: title, tabIndex: -1 }, Math.round(100 * share)), share));
      })));
  table.append(make("thead", {}, make("tr", {}, make("td"), ...heads)), make("tbody", {}, ...rows));
  table.classList.toggle("crowded", entries.length > 16);
  table.querySelector("a")?.setAttribute("tabindex", 0);
  table.addEventListener("keydown", (event) => {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    const from = event.target.closest("td");
    if (!move || !from || event.altKey) return;
    event.preventDefault();
    const at = (steps) => table.rows[from.parentElement.rowIndex + steps * move[0]]?.cells[from.cellIndex + steps * move[1]];
    for (let steps = 1; at(steps); steps++) {
      const target = at(steps).querySelector("a");
      if (!target) continue;
      [event.target.tabIndex, target.tabIndex] = [-1, 0];
      return target.focus();
    }
  });
}

function drawHeat(element, counts, played) {
  const most = Math.max(...counts, 1);
  const cells = makeBoard(element);
  cells.forEach((cell, i) => {
    shaded(cell, counts[i] / most).classList.add("heat");
    cell.textContent = Math.round((100 * counts[i]) / played);
  });
  element.ariaLabel = `A heat map, hottest at ${cells[counts.indexOf(most)]?.dataset.cell ?? "no cell"}`;
}

function drawHistogram(section, entry) {
  const counts = entry.habits.winsIn;
  const fleets = counts.reduce((a, b) => a + b);
  const most = Math.max(...counts, 1);
  const label = (shots) => (shots === counts.length - 1 ? `more than ${shots - 1}` : shots);
  const summary = fleets
    ? `It sank ${fleets.toLocaleString("en")} fleets, in ${figure(entry.attack_shots)} shots on average. The tallest bar, at ${label(counts.indexOf(most))} shots, stands for ${most}.`
    : "It sank no fleet.";
  section.querySelector("p").textContent = section.querySelector(".histogram").ariaLabel = summary;
  section.querySelector(".histogram").replaceChildren(...counts.map((count, shots) => {
    const bar = shaded(make("i", { title: `${count} in ${label(shots)} shots` }), count / most);
    if (shots % 10 === 0) bar.dataset.tick = shots;
    return bar;
  }).slice(16));
}

function showEntry(place) {
  const entry = entries[place];
  if (!entry) return false;
  const answer = (known) => (known === null ? null : known ? "✓ yes" : "✗ no");
  const figures = {
    Grade: figure(entry.grade),
    Runs: answer(entry.runs),
    Correct: answer(entry.correct),
    "Win rate": entry.games ? `${figure(100 * entry.win_rate)}%` : null,
    Rating: entry.rating && `${entry.rating.elo} ±${entry.rating.high - entry.rating.elo}`,
    Attack: figure(entry.attack_shots),
    Defence: figure(entry.defence_shots),
  };
  find("#entry .eyebrow").textContent = entry.unjudged ? `Not judged: ${entry.unjudged}` : entry.winner ? "★ Winner" : `Place ${entry.rank} of ${entries.length}`;
  find("#entry h1").textContent = entry.entry;
  find("#entry .figures").replaceChildren(...Object.entries(figures).map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value ?? "–"))));

  const faults = [...document.querySelectorAll(`#faults [data-entry="${place}"]`)].map((fault) => fault.cloneNode(true));
  for (const fault of faults) fault.querySelector("details")?.setAttribute("open", "");
  find(".own-faults").hidden = faults.length === 0;
  find(".own-faults div").replaceChildren(...faults);

  const { played, found, aimed } = entry.habits;
  find(".habits").hidden = played === 0;
  drawHeat(find(".found"), found, played);
  drawHeat(find(".aimed"), aimed, played);
  drawHistogram(find(".spread"), entry);

  find("#entry tbody").replaceChildren(...entry.against.flatMap((score, j) => gamesIn(score)
    ? make("tr", {}, make("td", { className: "name" }, link(`#pairing/${place}/${j}`, entries[j].entry)),
      figureCell(score.wins), figureCell(score.losses), figureCell(score.draws, "wide"),
      make("td", { className: "chart" }, shaded(make("div", { className: "meter" }), score.wins / gamesIn(score))))
    : []));
  return true;
}

function showPairing(i, j) {
  const score = entries[i]?.against[j];
  if (!score) return false;
  const names = [entries[i].entry, entries[j].entry];
  const kept = games.filter((game) => names.includes(game.first) && names.includes(game.second));
  find("#pairing h1").replaceChildren(link(`#entry/${i}`, names[0]), " against ", link(`#entry/${j}`, names[1]));
  find("#pairing .score").textContent = `${score.wins} – ${entries[j].against[i].wins}` + (score.draws ? `, ${score.draws} drawn` : "");
  find("#pairing .kept").textContent = kept.length < gamesIn(score)
    ? `This file holds ${kept.length} of the ${gamesIn(score)}: the first ones, and examples of faults.`
    : "Choose one to replay it.";
  find("#pairing tbody").replaceChildren(...kept.map((game) =>
    make("tr", {}, make("td", { className: "whole" }, link(`#game/${game.game}`, `Game ${game.game}`)), make("td", { className: "name wide" }, game.first),
      make("td", { className: game.faults ? "name bad" : "name" }, outcomeOf(game)))));
  return true;
}

const replay = new Replay(find("#game"));
const transcript = find(".transcript ol");
let playing = null;

function showGame(number, from) {
  const game = games.find((kept) => String(kept.game) === number);
  if (!game) return false;
  replay.load(game);
  find("#game h1").textContent = `Game ${game.game}`;
  find("#game .back").href = `#pairing/${placeOf(game.first)}/${placeOf(game.second)}`;
  find("#scrub").max = replay.turns.length;
  transcript.replaceChildren(...replay.turns.map((turn, i) =>
    make("li", { className: turn.fault ? "faulty" : "", onclick: () => jump(i + 1) },
      make("span", { className: "muted small turn" }, turn.fault?.turn === 0 ? "" : Math.floor(i / 2) + 1),
      make("span", {}, ...turnView({ ...turn, words: turn.fault ? `✗ ${turn.fault.kind}` : turn.words })))));
  find("#game").hidden = false; // so that the transcript can scroll
  seek(from === "end" || !game.codes ? Infinity : 0);
  return true;
}

function seek(count) {
  replay.show(count);
  find("#scrub").value = replay.shown;
  [...transcript.children].forEach((item, i) => {
    item.ariaCurrent = i === replay.shown - 1 ? "step" : null;
    item.classList.toggle("later", i >= replay.shown);
  });
  transcript.scrollTop = (transcript.children[replay.shown - 1]?.offsetTop ?? 0) - transcript.clientHeight / 2;
  if (replay.ended) pause();
}

function pause() {
  clearInterval(playing);
  playing = null;
  find("#play").textContent = "Play";
}

function jump(count) {
  pause();
  seek(count);
}

const actions = {
  start: () => jump(0),
  back: () => jump(replay.shown - 1),
  next: () => jump(replay.shown + 1),
  end: () => jump(Infinity),
  play() {
    if (playing) return pause();
    if (replay.ended) seek(0);
    playing = setInterval(() => seek(replay.shown + 1), 350);
    find("#play").textContent = "Pause";
  },
};
for (const [id, action] of Object.entries(actions)) find(`#${id}`).onclick = action;
find("#scrub").oninput = (event) => jump(Number(event.target.value));
document.addEventListener("keydown", (event) => {
  const action = { ArrowLeft: "back", ArrowRight: "next", Home: "start", End: "end", " ": "play" }[event.key];
  const pressesButton = action === "play" && event.target.matches("button");
  if (!action || find("#game").hidden || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[action]();
});

// The address says what is shown, so that Back works and a view can be linked to.
function route() {
  pause();
  const [name, ...parts] = location.hash.slice(1).split("/");
  const show = new Map([["entry", showEntry], ["pairing", showPairing], ["game", showGame]]).get(name);
  const view = show && parts.length && /^\d+$/.test(parts[0]) && show(...parts) ? name : "overview";
  for (const element of find("main").children) element.hidden = element.id !== view;
  if (view === "overview" && name !== "overview") return document.getElementById(name)?.scrollIntoView();
  scrollTo(0, 0);
  find(`#${view} h1`).focus({ preventScroll: true });
}

drawCrossTable();
addEventListener("hashchange", route);
route();
