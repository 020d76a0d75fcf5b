// Stepping through a line on the table, for a review or a replay. The saved game is left alone.

import { focusTable } from "../input/keyboard-cursor.js";
import { changed } from "../lib/changes.js";
import { closeDialogs } from "../lib/dialogs.js";
import { byId, on, write } from "../lib/dom.js";
import { positionOf, want } from "../play/positions.js";
import { historyOf } from "../saved/games.js";
import { lightMove, markCards } from "../table/piles.js";

const PACE_MS = 600;
const STEPS_AHEAD = 2;

/** Enough of a saved game to be drawn like one, and what `openViewer` was given. */
let study = null;
let timer = null;

export const viewed = () => study;

export function setUpViewer() {
  on("study-back", "click", () => step(-1));
  on("study-next", "click", () => step(+1));
  on("study-slider", "input", ({ target }) => stepTo(target.valueAsNumber));
  on("study-play", "click", () => (timer ? pause() : play()));
  on("study-close", "click", leaveViewer);
  on("study-action", "click", () => study.action.accept());
}

/**
 * Show `line` from `start`, at `position`, under a `label`. `explain(index, position)` gives the
 * `text` for each, and what to mark: `played` and `trapped` cards, and a `better` move. `extras`
 * are elements for the panel, `action` is a `{label, accept}`, and `onLeave` hears of Close.
 * The first `from` moves cannot be stepped through.
 */
export function openViewer(fields) {
  closeViewer();
  closeDialogs();
  study = { id: "study", pending: [], extras: [], from: 0, ...fields };
  write({ "study-title": study.label, "study-action": study.action?.label ?? "" });
  byId("study-action").hidden = !study.action;
  byId("study-extras").replaceChildren(...study.extras);
  byId("study-slider").min = study.from;
  byId("study-slider").max = study.line.length;
  byId("study").hidden = false;
  byId("study-title").focus();
  changed();
}

export function closeViewer() {
  if (!study) return;
  pause();
  study = null;
  markCards("played", []);
  byId("study").hidden = true;
  byId("table").inert = false;
  changed();
}

export function leaveViewer() {
  const { onLeave } = study;
  closeViewer();
  focusTable();
  onLeave?.();
}

export const step = (direction) => stepTo(study.position + direction);

export function stepTo(position) {
  pause();
  study.position = Math.min(Math.max(position, study.from), study.line.length);
  byId("study-body").scrollTop = 0;
  changed();
}

/** Called at each change, after the cards have been drawn. */
export function drawViewer() {
  if (!study) return;
  const { start, line, position: index } = study;
  for (let ahead = 0; ahead <= STEPS_AHEAD; ahead++) want(start, line.slice(0, index + ahead));
  const position = positionOf(start, historyOf(study));
  const { text, played = [], trapped = [], better } = study.explain(index, position);
  write({ "study-text": text });
  byId("study").style.setProperty("--at", index / line.length);
  byId("study-slider").value = index;
  byId("study-back").setAttribute("aria-disabled", index === study.from);
  byId("study-next").setAttribute("aria-disabled", index === line.length);
  if (!position) return;
  markCards("played", played);
  markCards("trapped", trapped);
  lightMove(better || null);
}

export function play() {
  if (study.position === study.line.length) stepTo(0);
  write({ "study-play": "Pause" });
  timer = setInterval(() => {
    if (!positionOf(study.start, historyOf(study))) return;
    if (++study.position === study.line.length) pause();
    changed();
  }, PACE_MS);
}

function pause() {
  clearInterval(timer);
  timer = null;
  write({ "study-play": "Play" });
}
