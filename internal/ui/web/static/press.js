// One press does one thing, however slow the link and however often it is repeated.

import { notify } from "./dom.js";

// The second half of a double click can land on whatever the first half brought up. So while
// the page is changing, and for a moment after, clicks at the same place are dropped.
const samePlace = 16; // pixels
const doubleClickTime = 500; // ms
let lastClick = null;

addEventListener("click", (event) => {
  const { clientX: x, clientY: y, detail: byPointer } = event;
  if (byPointer && performance.now() < lastClick?.until && Math.hypot(x - lastClick.x, y - lastClick.y) < samePlace) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastClick = byPointer ? { x, y, until: 0 } : null;
  }
}, true);

// ignoreSecondClick is for a button that goes away at once, and uncovers another.
export function ignoreSecondClick() {
  if (lastClick) lastClick.until = performance.now() + doubleClickTime;
}

const waiting = []; // for the server's next state

// stateShown says that the page has been drawn from a message, or knows that none is coming.
export function stateShown() {
  for (const resolve of waiting.splice(0)) resolve();
}

// untilShown runs a step that changes the page, and waits until the change is on the screen.
export async function untilShown(step) {
  const click = lastClick ?? {};
  const shown = new Promise((resolve) => waiting.push(resolve));
  click.change = shown; // a button can start one change, and its new address another
  click.until = Infinity;
  let grace = 0;
  try {
    await step();
    await shown;
    grace = doubleClickTime;
  } finally {
    if (click.change === shown) click.until = performance.now() + grace;
  }
}

// action makes the handler of a button or a form that asks something of the server. The button
// shows that it was pressed and ignores further presses until the result is on the screen.
export function action(step) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    const button = event.submitter ?? event.currentTarget;
    busy = button.ariaBusy = true;
    await untilShown(step).catch((error) => notify(error.message));
    busy = button.ariaBusy = false;
  };
}
