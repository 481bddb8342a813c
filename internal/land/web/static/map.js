// The map: its pieces, and where the chosen unit can go and strike.

import { $, fill, make } from "./dom.js";

let cells;

// pieceAt returns the unit or the standing camp on a tile, if there is one.
export function pieceAt(game, tile) {
  const owner = game.players.findIndex(({ camp, hitPoints }) => camp === tile && hitPoints > 0);
  return owner >= 0 ? { kind: "camp", owner, hitPoints: game.players[owner].hitPoints } : game.units.find((unit) => unit.tile === tile);
}

function drawPiece({ kind, owner, hitPoints, isSpent }) {
  const sign = kind === "camp" ? "⌂" : kind[0].toUpperCase();
  const piece = make("span", { className: `piece ${kind}${isSpent ? " spent" : ""}` }, make("b", {}, sign), hitPoints);
  piece.dataset.seat = owner;
  return piece;
}

export function drawMap(game, chosen, wanted) {
  const unit = game.units.find(({ tile }) => tile === chosen);
  const open = wanted ? game.sites : (unit?.moves ?? []);
  for (const cell of cells) {
    const tile = cell.dataset.cell;
    const piece = pieceAt(game, tile);
    const isSpent = piece?.owner === game.turn && piece.canMove === false && !piece.targets.length;
    fill(cell, piece ? [{ kind: piece.kind, owner: piece.owner, hitPoints: piece.hitPoints, isSpent }] : [], drawPiece);
    cell.classList.toggle("chosen", tile === chosen);
    cell.classList.toggle("last", tile === game.log[0]?.tile);
    const words = [
      `Row ${tile[0]}, column ${tile[1]}`,
      cell.classList.contains("well") && "the well",
      piece ? `${game.players[piece.owner].name}’s ${piece.kind}, ${piece.hitPoints} hit points` : "empty",
      cell.classList.toggle("open", open.includes(tile)) && "in range",
      cell.classList.toggle("target", Boolean(unit?.targets.includes(tile))) && "can be attacked",
    ];
    cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
  }
}

export function setUpMap(well, press) {
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  cells = makeBoard($("map"), "button");
  for (const cell of cells) {
    const tile = cell.dataset.cell;
    cell.classList.toggle("well", tile === well);
    // The map is one stop for Tab, at the tile that last had the focus.
    cell.tabIndex = tile === well ? 0 : -1;
    cell.onfocus = () => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1));
    cell.onclick = () => press(tile);
    cell.onkeydown = (event) => {
      const step = steps[event.key];
      if (!step) return;
      event.preventDefault();
      const next = `${Number(tile[0]) + step[0]}${Number(tile[1]) + step[1]}`;
      cells.find((other) => other.dataset.cell === next)?.focus();
    };
  }
}
