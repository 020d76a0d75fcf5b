// A won daily as a few lines of text, which give away none of its moves.

import * as api from "../api.js";
import { copyFrom } from "../lib/copying.js";
import { noteIn } from "../lib/dialogs.js";
import { on } from "../lib/dom.js";
import { part } from "../lib/parts.js";
import { count, duration } from "../lib/words.js";
import { timeOf } from "../play/clock.js";
import { game } from "../play/game.js";
import { factsOf } from "../play/positions.js";
import { rulesOf } from "../play/variants.js";
import { player } from "../saved/player.js";

/** @import { Saved } from "../types.js" */

const dialog = part("share", HTMLDialogElement);
const field = part("share-text", HTMLTextAreaElement);

export function setUpSharing() {
  on("win-share", "click", showSharing);
  on("share-copy", "click", async () => noteIn(dialog, await copyFrom(field)));
  part("share-send", HTMLButtonElement).hidden = !navigator.share;
  // It fails whenever the player thinks better of it.
  on("share-send", "click", () => navigator.share({ text: field.value }).catch(() => {}));
}

async function showSharing() {
  /** @type {Saved} */
  const saved = game();
  field.value = linesOf(saved, 0);
  noteIn(dialog, "");
  dialog.showModal();
  part("share-copy", HTMLButtonElement).focus();
  if (!player() || saved.date !== api.ownDate()) return;
  // The text is whole without the streak.
  const records = await api.records(player().id, saved.start.variant).catch(() => null);
  if (records && game().id === saved.id) field.value = linesOf(saved, records.day_streak);
}

/**
 * @param {Saved} saved
 * @param {number} streak
 */
function linesOf(saved, streak) {
  const { start, date, line, won } = saved;
  const par = factsOf(start)?.par;
  const over = par && (line.length === par ? " (par)" : ` (${line.length - par} over par)`);
  const link = new URLSearchParams({ variant: start.variant, deal: "daily", date: `${date}` });
  return [
    `${rulesOf(start).title}, daily of ${date}`,
    `Won in ${count(line.length, "move")}${over ?? ""}`,
    `Time: ${duration(timeOf(saved))}${won?.helped ? ", with help" : ""}`,
    ...(streak > 1 ? [`Day streak: ${streak}`] : []),
    new URL(`#${link}`, location.href).href,
  ].join("\n");
}
