// The view of one game, at #game/NUMBER/STEP.
const { entries, games } = JSON.parse(find("#data").textContent);
const replay = new Replay(find("#game"));
const transcript = find(".transcript ol");
let playing = null;

function gameView(number, step) {
  const game = games.find((kept) => String(kept.game) === number);
  if (!game) return missing(/^\d+$/.test(number) ? `Game ${number}` : "That game");
  const title = `Game ${game.game}: ${game.first} against ${game.second}`;
  return { id: "game", title, names: [game.first, game.second], draw: () => drawGame(game, step) };
}

function drawGame(game, step) {
  replay.load(game);
  find("#game h1").textContent = `Game ${game.game}`;
  Object.assign(find("#game .ruling"), { textContent: game.ruling ?? "", hidden: !game.ruling });
  find("#scrub").max = replay.steps.length;
  transcript.replaceChildren(...replay.steps.map((step, i) =>
    make("li", { className: step.stop ? "stop" : "", onclick: () => jump(i + 1) },
      make("span", { className: "muted small turn" }, game.codes || step.code ? Math.floor(i / 2) + 1 : ""),
      make("span", {}, ...stepView(step)))));
  drawStep(step === "end" || !game.codes ? Infinity : parseInt(step) || 0);
}

function drawStep(count) {
  replay.show(count);
  find("#scrub").value = replay.shown;
  [...transcript.children].forEach((item, i) => {
    item.ariaCurrent = i === replay.shown - 1 ? "step" : null;
    item.classList.toggle("later", i >= replay.shown);
  });
  transcript.scrollTop = (transcript.children[replay.shown - 1]?.offsetTop ?? 0) - transcript.clientHeight / 2;
}

function seek(count) {
  drawStep(count);
  setAddress(`#game/${replay.game.game}/${replay.shown}`);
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
addEventListener("keydown", (event) => {
  const action = { ArrowLeft: "back", ArrowRight: "next", Home: "start", End: "end", " ": "play" }[event.key];
  const pressesButton = action === "play" && event.target.matches("button");
  if (!action || find("#game").hidden || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[action]();
});
addEventListener("viewchange", pause);
views.set("game", gameView);
