// Games take milliseconds, so the page plays the latest one at a pace for people.
const beatMs = 250;
const maxBeatsInGame = 120;
const beatsAfterGame = 10;
const sheetMs = 8000;

const replay = new Replay(find("#game"));
let news = {};
let beats = 0;

// fitRanking gives the standings the largest type at which they fit the screen and few names wrap.
// Past the smallest that can be read across a room, they take turns on sheets.
function fitRanking() {
  const list = find(".ranking ol");
  if (!list) return;
  const rows = [...list.children];
  const fits = () => list.scrollWidth <= list.clientWidth;
  function wrapsAtMost(count, size) {
    const wrapped = [...list.querySelectorAll("bdi")].filter((name) => name.offsetHeight > 2 * size);
    return wrapped.length <= count && wrapped.every((name) => name.offsetHeight < 3 * size && name.textContent.includes(" "));
  }
  function shrink(property, from, to, isGood) {
    for (let px = from; ; px = Math.max(to, Math.min(px - 1, 0.95 * px))) {
      list.style.setProperty(property, `${px}px`);
      if (isGood(px)) return true;
      if (px <= to) return false;
    }
  }
  const smallest = Math.max(16, innerHeight / 42);
  document.body.classList.toggle("beside", innerWidth >= 1.5 * innerHeight || rows.length <= 15);
  list.style.setProperty("--padding", "0px");
  const fitType = (wraps) => shrink("--size", Math.max(smallest, innerHeight / 16), smallest, (size) => fits() && wrapsAtMost(wraps, size));
  // If many names wrap at any size, small type gains nothing.
  if (!fitType(Math.ceil(rows.length / 15))) fitType(rows.length);
  shrink("--padding", innerHeight / 60, 0, fits);
  list.dataset.sheets = Math.ceil(list.scrollWidth / list.clientWidth - 0.01);
  turnSheet();
}

function turnSheet(turn = Math.floor(performance.now() / sheetMs)) {
  const list = find(".ranking ol");
  if (!list) return;
  const sheets = Number(list.dataset.sheets);
  const sheet = turn % sheets;
  list.scrollLeft = sheet * list.clientWidth;
  find("#sheet").textContent = sheets > 1 ? `Standings ${sheet + 1} of ${sheets}` : "";
}

// drawStandings slides each row from its old place to its new one.
function drawStandings(html) {
  const rows = () => [...document.querySelectorAll(".ranking li")];
  const before = new Map(rows().map((row) => [row.dataset.key, [row.offsetLeft, row.offsetTop]]));
  find("#standings").innerHTML = html; // the server's template has escaped every name
  document.title = `${find(".headline").textContent} · Battleship, live`;
  fitRanking();
  if (!before.size || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const row of rows()) {
    const [left, top] = before.get(row.dataset.key) ?? [row.offsetLeft, innerHeight]; // a new leader comes from below
    const from = `${left - row.offsetLeft}px ${top - row.offsetTop}px`;
    row.animate({ translate: [from, "0 0"] }, { duration: 500, easing: "ease-in-out" });
  }
}

function showState(text, colour) {
  if (find("#state").textContent !== text) Object.assign(find("#state"), { textContent: text, className: `badge ${colour}` });
}

// poll goes on after the end, since another tournament may start at this address.
async function poll() {
  const latest = await fetch("news", { signal: AbortSignal.timeout(10000) }).then((reply) => reply.json()).catch(() => null);
  if (latest && news.run && latest.run !== news.run) return location.reload();
  if (latest && latest.standings && latest.standings !== news.standings) drawStandings(latest.standings);
  news = latest ?? news;
  if (news.phase && !news.standings) find("#standings h1").textContent = `${news.phase}…`;
  if (news.over) showState("■ Over", "muted");
  else if (latest) showState(`● ${news.phase || "Live"}`, "good");
  else showState("○ The referee does not answer", "bad");
  setTimeout(poll, document.body.dataset.pollEvery);
}

function beat() {
  turnSheet();
  if (find("#pause").ariaPressed === "true") return;
  if (replay.game && !replay.ended) return replay.show(replay.shown + Math.ceil(replay.steps.length / maxBeatsInGame));
  if (replay.game && ++beats < beatsAfterGame) return;
  if (!news.game || news.game.game === replay.game?.game) return;
  beats = 0;
  replay.load(news.game);
  find("#game h2").textContent = `Game ${news.game.game.toLocaleString("en")}`;
  find("#game").hidden = false;
  fitRanking();
}

find("#pause").onclick = ({ target }) => (target.ariaPressed = String(target.ariaPressed !== "true"));
addEventListener("resize", fitRanking);
setInterval(beat, beatMs);
poll();
