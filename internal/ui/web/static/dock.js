// Arranging a fleet. It is only a draft: the server judges the fleet that is sent.

import { $, make, notify } from "./dom.js";
import { action } from "./press.js";
import { post } from "./server.js";
import { keepLatest, latest } from "./storage.js";
import { cellName, lengths, shipNames, silhouette } from "./waters.js";

let waters, gameID;
let owner; // of the draft: a game and a seat, since two tabs of one browser may play each other
let fleet; // of {length, row, col, vertical}, counted from 0
let saved; // the draft as it was last stored
let chosen = 0; // the ship that was lifted last, which the Rotate button turns
let lifted = null; // {vertical, grip} while that ship is in the hand, held by its grip-th tile

const spots = ({ length, row, col, vertical }) => Array.from({ length }, (_, k) => (vertical ? [row + k, col] : [row, col + k]));
const tilesOf = (ship) => spots(ship).filter((spot) => spot.every((n) => n >= 0 && n < 9)).map(([row, col]) => 9 * row + col);
const ends = (ship) => `${cellName(tilesOf(ship)[0])}-${cellName(tilesOf(ship).at(-1))}`;
const shipOn = (tile) => fleet.findIndex((ship) => tilesOf(ship).includes(tile));
const others = () => fleet.filter((_, i) => i !== chosen);

function obstacle(ship, rest) {
  const tiles = tilesOf(ship);
  if (tiles.length < ship.length) return "It would stick out of the board.";
  const crossed = rest.find((other) => tilesOf(other).some((tile) => tiles.includes(tile)));
  return crossed && `It would overlap the ${shipNames[crossed.length]}.`;
}

function randomFleet() {
  const below = (n) => Math.floor(n * Math.random());
  for (;;) {
    const ships = lengths.map((length) => {
      const [along, across] = [below(10 - length), below(9)];
      return below(2) ? { length, row: along, col: across, vertical: true } : { length, row: across, col: along, vertical: false };
    });
    if (!ships.some((ship, i) => obstacle(ship, ships.slice(0, i)))) return ships;
  }
}

function liftedOver(tile) {
  const { vertical, grip } = lifted;
  return { length: lengths[chosen], row: Math.floor(tile / 9) - (vertical ? grip : 0), col: (tile % 9) - (vertical ? 0 : grip), vertical };
}

function judge(tile) {
  if (!lifted) {
    const ship = fleet[shipOn(tile)];
    return ship ? { allowed: true, words: `Lift the ${shipNames[ship.length]}.` } : null;
  }
  const ship = liftedOver(tile);
  const refusal = obstacle(ship, others());
  return { allowed: !refusal, words: refusal ?? `Put the ${shipNames[ship.length]} at ${ends(ship)}.`, tiles: tilesOf(ship) };
}

function choose(tile) {
  if (lifted) drop(liftedOver(tile));
  else if (shipOn(tile) >= 0) lift(shipOn(tile), tile);
  draw();
}

function lift(i, tile = tilesOf(fleet[i])[0]) {
  chosen = i;
  lifted = { vertical: fleet[i].vertical, grip: tilesOf(fleet[i]).indexOf(tile) };
  waters.selected = tile;
}

function drop(ship) {
  if (obstacle(ship, others())) return;
  fleet[chosen] = ship;
  lifted = null;
}

// rotate turns a ship where it lies if there is room, and otherwise leaves it in the hand.
function rotate(ship = chosen, tile = undefined) {
  const inHand = Boolean(lifted);
  if (!inHand) lift(ship, tile);
  lifted.vertical = !lifted.vertical;
  if (!inHand) drop(liftedOver(waters.selected));
  draw();
}

// rotateByKey turns the ship that the player has in hand or is pointing at, and no other.
function rotateByKey() {
  const inList = [...$("ships").children].indexOf(document.activeElement);
  if (lifted) rotate();
  else if (shipOn(waters.selected) >= 0) rotate(shipOn(waters.selected), waters.selected);
  else if (inList >= 0) rotate(inList);
  else return notify("Select a ship first, and then press R.");
  // Enter acts on the tile with the focus, so that must be the tile of the preview.
  waters.cells[waters.selected].focus({ preventScroll: true });
}

function draw() {
  // Only a change is saved, so that another tab on the same game does not undo it by redrawing.
  const draft = { key: owner, fleet };
  if (saved !== JSON.stringify(draft)) keepLatest("drafts", draft, 30);
  saved = JSON.stringify(draft);
  [...$("ships").children].forEach((button, i) => (button.ariaPressed = Boolean(lifted) && i === chosen));
  $("ready").disabled = Boolean(lifted);
  const ships = (lifted ? others() : fleet).map(ends);
  waters.draw({ title: "Your fleet", ships, active: true, holding: Boolean(lifted), hint: "Click a ship to move it.", judge, choose });
}

export function showDock(on, { id, seat }) {
  if (owner !== `${id}/${seat}`) {
    [waters, gameID, owner, lifted] = [on, id, `${id}/${seat}`, null];
    fleet = latest("drafts").find(({ key }) => key === owner)?.fleet ?? randomFleet();
  }
  draw();
}

$("ships").append(...lengths.map((length, i) => {
  const onclick = () => {
    lift(i);
    waters.cells[waters.selected].focus();
    draw();
  };
  return make("button", { onclick }, shipNames[length], silhouette(length));
}));
$("rotate").onclick = () => rotate();
$("shuffle").onclick = () => {
  [fleet, lifted] = [randomFleet(), null];
  draw();
};
$("ready").onclick = action(() => post(`games/${gameID}/fleet`, { fleet: fleet.map(ends).join(" ") }));
addEventListener("keydown", (event) => {
  if ($("game").hidden || $("dock").hidden || event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "r") rotateByKey();
  if (event.key === "Escape") {
    lifted = null;
    draw();
  }
});
