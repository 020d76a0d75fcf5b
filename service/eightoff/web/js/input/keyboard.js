// Playing by keyboard. Keys may run a moment ahead of the server: their moves wait their turn.

import { showHint } from "../coach/hints.js";
import { byId } from "../lib/dom.js";
import { redo, undo } from "../play/moves.js";
import { leaveViewer, step, viewed } from "../study/viewer.js";
import { pileElement } from "../table/piles.js";
import { cursorSpot, enterTable, stepAcross, stepAlong } from "./keyboard-cursor.js";
import { cancel, choose, choosePile } from "./selection.js";

const KEYS = {
  arrowleft: () => enterTable() || stepAcross(-1),
  arrowright: () => enterTable() || stepAcross(+1),
  arrowup: () => enterTable() || stepAlong(-1),
  arrowdown: () => enterTable() || stepAlong(+1),
  escape: cancel,
  u: undo,
  r: redo,
  "?": showHint,
  o: () => byId("offer").click(),
};

// Anywhere else, these press the button that has focus.
const TABLE_KEYS = {
  enter: () => choose(cursorSpot(), true),
  " ": () => choose(cursorSpot(), false),
};

const VIEWER_KEYS = { arrowleft: () => step(-1), arrowright: () => step(+1), escape: leaveViewer };

export function listenToKeyboard() {
  addEventListener("keydown", (event) => {
    const busyElsewhere =
      event.target.matches("select, input:not([type=checkbox], [type=range])") ||
      document.querySelector("dialog[open], :popover-open");
    const action = !busyElsewhere && pileElement("1") && actionFor(event);
    if (!action) return;
    event.preventDefault();
    // A key held down may walk or undo, but must not pile up moves or hints.
    if (!event.repeat || /^(arrow.*|[uryz])$/i.test(event.key)) action();
  });
}

function actionFor(event) {
  const key = event.key.toLowerCase();
  if (event.altKey) return null;
  if (viewed()) return VIEWER_KEYS[key];
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
  const pile = key === "0" ? "10" : key;
  if (/^\w$/.test(key) && pileElement(pile)) return () => choosePile(pile);
  return KEYS[key] ?? (event.target.closest("#table") && TABLE_KEYS[key]);
}
