// The address says what is shown, so that Back works and a copied link shows the same thing.
//
// views maps the first part of an address to a function that takes the other parts, and returns the
// view's id and title, and a function that draws it. Any other address names a section of the page.
const views = new Map();
const fileTitle = document.title;
let address = location.hash;
let savedAt = -Infinity;
let saveTimer;
let routeTurns = 0;
let query;

// The browser would restore the scroll position before the view has changed.
history.scrollRestoration = "manual";

// save stores the address, the reader's place and their search in the current history entry.
function save(link = history.state?.link) {
  const { state } = history;
  if (state?.top === scrollY && state.link === link && JSON.stringify(state.query) === JSON.stringify(query) && address === location.hash) return;
  savedAt = performance.now();
  history.replaceState({ top: scrollY, link, query }, "", address || undefined);
}

// saveSoon keeps within the rate at which browsers accept changes to the history.
function saveSoon() {
  const wait = savedAt + 150 - performance.now();
  clearTimeout(saveTimer);
  if (wait > 0) saveTimer = setTimeout(saveSoon, wait);
  else save();
}

// setAddress changes the address of the view without adding to the history.
function setAddress(hash) {
  address = hash;
  saveSoon();
}

// remember keeps what the view's search box asks for.
function remember(asked) {
  query = asked;
  saveSoon();
}

function missing(what) {
  const draw = () => (find("#missing h1").textContent = `${what} is not in this file`);
  return { id: "missing", title: "Not in this file", draw };
}

async function route() {
  const turn = ++routeTurns;
  const place = history.state;
  address = location.hash;
  const [name, ...parts] = address.slice(1).split("/").map((part) => new URLSearchParams(`=${part}`).get(""));
  const section = document.getElementById(name)?.closest("#overview, #overview *, #season, #season *");
  const home = (section ?? find("main > div")).closest("main > div");
  const view = (await views.get(name)?.(...parts)) ?? { id: home.id, title: section && find(`nav [href="#${name}"]`)?.textContent };
  if (turn !== routeTurns) return; // the reader has gone on while this view was being unpacked
  for (const element of document.querySelectorAll("main > div")) element.hidden = element.id !== view.id;
  view.draw?.();
  query = place?.query;
  await find(`#${view.id} .search`)?.restore(query);
  document.title = view.title ? `${view.title} · ${fileTitle}` : fileTitle;
  dispatchEvent(new CustomEvent("viewchange", { detail: view }));

  const links = [...find(`#${view.id}`).querySelectorAll("a")];
  const jumps = home.id === view.id && section && section !== home;
  (links.find((link) => link.hash === place?.link) ?? (jumps ? null : find(`#${view.id} h1`)))?.focus({ preventScroll: true });
  if (place) scrollTo(0, place.top);
  else if (jumps) section.scrollIntoView();
  else scrollTo(0, 0);
  save();
}

function startRouter() {
  addEventListener("popstate", route);
  addEventListener("scroll", saveSoon);
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']:not([download])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    save(link.hash);
    if (link.hash === location.hash) history.replaceState(null, "");
    else history.pushState(null, "", link.href);
    route();
  });
  route();
}
