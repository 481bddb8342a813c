
// Games take milliseconds, so the page plays the latest one at a pace for people.
const pace = 250;
const beatsAfterGame = 10;

const standings = document.getElementById("standings");
const state = document.getElementById("state");
const stage = document.getElementById("game");
const pause = document.getElementById("pause");
const replay = new Replay(stage);
let news = {};
let beats = 0;

// drawStandings slides each row from its old place to its new one.
function drawStandings(html) {
  const rows = () => [...standings.querySelectorAll("[data-key]")];
  const before = new Map(rows().map((row) => [row.dataset.key, row.offsetTop]));
  standings.innerHTML = html; // the server's template has escaped every name
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const row of rows()) {
    const distance = before.get(row.dataset.key) - row.offsetTop;
    if (distance) row.animate({ transform: [`translateY(${distance}px)`, "none"] }, { duration: 500, easing: "ease-in-out" });
  }
}

async function poll() {
  try {
    const latest = await (await fetch("news")).json();
    if (latest.standings && latest.standings !== news.standings) drawStandings(latest.standings);
    news = latest;
    state.textContent = news.over ? "■ Over" : "● Live";
    state.className = news.over ? "badge muted" : "badge good";
  } catch {
    state.textContent = "○ The referee does not answer";
    state.className = "badge bad";
  }
  if (!news.over) setTimeout(poll, document.body.dataset.pollEvery);
}

function beat() {
  if (pause.ariaPressed === "true") return;
  if (replay.game && !replay.ended) return replay.show(replay.shown + 1);
  if (replay.game && ++beats < beatsAfterGame) return;
  if (!news.game || news.game.game === replay.game?.game) return;
  beats = 0;
  replay.load(news.game);
  stage.querySelector("h2").textContent = `Game ${news.game.game.toLocaleString("en")}`;
  stage.hidden = false;
}

pause.onclick = () => (pause.ariaPressed = String(pause.ariaPressed !== "true"));
setInterval(beat, pace);
poll();
