// Bringing a puzzle to the table.

import * as api from "../api.js";
import { insist } from "../lib/retrying.js";
import { bring, changingGame } from "../play/bringing.js";
import { rulesInPlay } from "../play/dealing.js";
import { learn } from "../play/positions.js";
import { startOf } from "../play/variants.js";
import { helpAllowed } from "../ranked/confirm-help.js";
import { createGame, forgetGame, savedGames } from "../saved/games.js";
import { noteHelp } from "../saved/help.js";
import { asPlayer, player } from "../saved/player.js";

/** @import { Player, Saved } from "../types.js" */

/** @param {string} which an id, `daily` or `next` */
export const playPuzzle = (which) =>
  changingGame((/** @type {AbortSignal} */ signal) => openPuzzle(which, { signal, how: "push" }));

/**
 * @param {string} which
 * @param {{signal: AbortSignal, how: string, variant?: string, date?: string}} options
 */
export async function openPuzzle(which, { signal, how, ...choice }) {
  const { variant = rulesInPlay().variant, date = api.ownDate() } = choice;
  const request = () => fetchPuzzle(which, variant, date);
  const { state, ...found } = await insist(request, { signal });
  const { id, text, rating, max_moves } = found;
  const [start, line] = [startOf(state), state.history];
  const allowed = () => helpAllowed("A puzzle from this deal", { start, date: null });
  if (!(await insist(allowed, { signal }))) return;
  // Only one from a review has no rating. It shows someone's play of the deal.
  if (rating === null) noteHelp(start);
  learn(start, state);
  /** @type {Saved[]} */
  const earlier = savedGames().filter(({ puzzle }) => puzzle);
  const solver = player()?.id;
  const same = earlier.find(({ puzzle }) => puzzle && puzzle.id === id && puzzle.player === solver);
  // Only the day's puzzle is worth coming back to.
  for (const saved of earlier) {
    if (saved !== same && saved.puzzle?.date !== api.ownDate()) forgetGame(saved);
  }
  const task = { id, text, rating, max_moves, date: found.date };
  const puzzle = { ...task, from: line.length, player: solver };
  bring(same ?? createGame({ start, line, position: line.length, puzzle }), { how });
}

/**
 * @param {string} which
 * @param {string} variant
 * @param {string} date
 */
function fetchPuzzle(which, variant, date) {
  if (which === "daily") return api.puzzle(which, { variant, date });
  // With the token it would be help before the player has been asked.
  if (which !== "next" && which !== "random") return api.puzzle(which, {});
  if (!player()) return api.puzzle("random", { variant });
  return asPlayer((/** @type {Player} */ { token }) => api.puzzle("next", { variant }, token));
}
