"use strict";

// makeBoard fills an element with a 9x9 board and its row and column numbers,
// and returns the 81 cells, row by row. Each has data-cell, as in "45".
function makeBoard(element, tag = "div") {
  const add = (name, className, text = "") =>
    element.appendChild(Object.assign(document.createElement(name), { className, textContent: text }));
  const axis = (text) => add("span", "axis", text).setAttribute("aria-hidden", "true");
  const cells = [];
  element.classList.add("board");
  element.replaceChildren();
  for (let col = 0; col <= 9; col++) axis(col || "");
  for (let row = 1; row <= 9; row++) {
    axis(row);
    for (let col = 1; col <= 9; col++) {
      const cell = add(tag, "cell");
      cell.dataset.cell = `${row}${col}`;
      cells.push(cell);
    }
  }
  return cells;
}

// drawShips replaces the hulls on a board's cells by ships such as "11-15".
function drawShips(cells, ships) {
  for (const cell of cells) delete cell.dataset.hull;
  for (const ship of ships) {
    const [first, last] = ship.split("-").map((end) => 9 * (end[0] - 1) + (end[1] - 1));
    const [step, start, middle, end] = last - first < 9 ? [1, "left", "across", "right"] : [9, "top", "down", "bottom"];
    for (let i = first; i <= last; i += step) cells[i].dataset.hull = i === first ? start : i === last ? end : middle;
  }
}
