// Giving up a ranked game.

import * as api from "../api.js";
import { ask } from "../lib/dialogs.js";
import { gameName } from "../play/variants.js";
import { historyOf } from "../saved/games.js";
import { asPlayer } from "../saved/player.js";
import { isUnsaved } from "./held-moves.js";
import { compareWithServer } from "./other-devices.js";
import { changeRanked } from "./standing.js";

export function costOfResigning({ ranked: { forStreak, round } }) {
  if (round) return "Resigning it spends this attempt at the round, and leaves your streak alone.";
  // The first release did not keep this.
  if (forStreak === undefined) return "Resigning it is a loss, which may end your streak.";
  return `Resigning it is a loss, ${forStreak ? "and ends" : "but does not end"} your streak.`;
}

export async function resign(saved) {
  const answers = { keep: "Keep playing", resign: "Resign it" };
  const answer = await ask(`Resign ${gameName(saved)}?`, costOfResigning(saved), answers);
  if (answer !== "resign") return;
  try {
    // An untouched game may have been played on another device, whose moves then stand.
    const moves = isUnsaved(saved) && { history: historyOf(saved) };
    const fields = { ticket: saved.ranked.ticket, ...moves };
    const { outcome } = await asPlayer((someone) => api.resign(someone, fields));
    changeRanked(saved, { outcome });
  } catch (error) {
    if (error.status === 409) await compareWithServer();
    throw error;
  }
}
