// Long lists. A page holds the first items of a list as HTML, and the others in compressed packs.
const packLength = Number(document.body.dataset.packLength);
const grouped = (number) => number.toLocaleString("en");

const packsIn = (list) => [...list.querySelectorAll(":scope > [data-pack]")];
const plainItemsIn = (list) => [...list.querySelectorAll(":scope > :not([data-pack])")];

// unpack returns the elements in a pack.
async function unpack(pack) {
  const bytes = Uint8Array.from(atob(pack.dataset.pack), (letter) => letter.charCodeAt(0));
  const html = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  return [...make("template", { innerHTML: html }).content.children]; // the templates in Go have escaped every text
}

// itemAt returns one item of a list, and opens only the pack that holds it.
async function itemAt(list, index) {
  if (index < packLength) return plainItemsIn(list)[index];
  const items = await unpack(packsIn(list)[Math.floor(index / packLength) - 1]);
  return items[index % packLength];
}

// A search ignores case, accents, punctuation and the order of words.
const spellings = JSON.parse(find("#spellings").textContent);
const searchable = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}\s]|\p{Lm}/gu, "").replace(/./g, (letter) => spellings[letter.charCodeAt(0)] ?? letter);

// withRemarks groups each row of a table with the remarks that follow it.
function withRemarks(rows) {
  const groups = [];
  for (const row of rows) {
    if (row.matches(".remark")) groups.at(-1).push(row);
    else groups.push([row]);
  }
  return groups;
}

// startSearch lets the search box in a card choose the rows of the card's table.
function startSearch(card, total) {
  const [input, status, showAll] = card.querySelector(".search").children;
  const body = card.querySelector("tbody");
  const firstRows = withRemarks(plainItemsIn(body));
  const packs = packsIn(body);
  let everyRow;

  function show(rows, found, limit) {
    body.replaceChildren(...rows.slice(0, limit).flat());
    showAll.hidden = found <= limit;
    if (found === 0) status.textContent = "No name matches.";
    else if (found > limit) status.textContent = `The first ${limit} of ${grouped(found)}`;
    else status.textContent = found < total ? `${grouped(found)} of ${grouped(total)}` : `All ${grouped(total)}`;
  }

  async function search(limit) {
    everyRow ??= Promise.all(packs.map(unpack)).then((rest) => firstRows.concat(withRemarks(rest.flat())));
    const rows = await everyRow;
    const words = searchable(input.value).split(/\s+/);
    const found = rows.filter(([row]) => {
      const text = searchable(`${row.querySelector(".name").textContent} ${row.dataset.also ?? ""}`);
      return words.every((word) => text.includes(word));
    });
    show(found, found.length, limit);
  }

  function ask(all) {
    remember({ text: input.value, all });
    search(all ? Infinity : packLength);
  }

  input.oninput = () => ask(false);
  showAll.onclick = () => ask(true);
  input.parentElement.restore = async ({ text = "", all = false } = {}) => {
    input.value = text;
    if (text || all) await search(all ? Infinity : packLength);
    else show(firstRows, total, packLength);
  };
  input.parentElement.hidden = false;
  show(firstRows, total, packLength);
}
