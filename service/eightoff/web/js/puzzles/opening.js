// Bringing a puzzle to the table.

import * as api from "../api.js";
import { insist } from "../lib/retrying.js";
import { bring, changingGame } from "../play/bringing.js";
import { rulesInPlay } from "../play/dealing.js";
import { game } from "../play/game.js";
import { learn } from "../play/positions.js";
import { startOf } from "../play/variants.js";
import { helpAllowed } from "../ranked/confirm-help.js";
import { createGame, forgetGame, savedGames } from "../saved/games.js";
import { noteHelp } from "../saved/help.js";
import { asPlayer, player } from "../saved/player.js";

/** @import { Player, Puzzle, Saved, Start } from "../types.js" */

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
  // One from a custom board has no history, so its position is its start.
  const [start, line] = [startOf(state, state.board), state.history];
  const allowed = () => helpAllowed("A puzzle from this deal", { start, date: null });
  if (!(await insist(allowed, { signal }))) return;
  // Only one from a review has no rating. It shows someone's play of the deal.
  if (found.rating === null) noteHelp(start);
  learn(start, state);
  bring(ownTry(start, line, found), { how });
}

/** Called at each change. Whoever signs in must not be rated on another's try. */
export function keepTryOwn() {
  /** @type {Saved} */
  const { start, line, puzzle } = game();
  if (!puzzle || !player() || puzzle.player === player().id) return;
  bring(ownTry(start, line.slice(0, puzzle.from), puzzle), { how: "replace" });
}

/**
 * The saved game in which the player tries a puzzle.
 * @param {Start} start
 * @param {string[]} line the moves that lead up to it
 * @param {Puzzle} task
 */
function ownTry(start, line, { id, text, rating, max_moves, date }) {
  /** @type {Saved[]} */
  const earlier = savedGames().filter(({ puzzle }) => puzzle);
  const solver = player()?.id;
  const same = earlier.find(({ puzzle }) => puzzle && puzzle.id === id && puzzle.player === solver);
  // Only the day's puzzle is worth coming back to.
  for (const saved of earlier) {
    if (saved !== same && saved.puzzle?.date !== api.ownDate()) forgetGame(saved);
  }
  const puzzle = { id, text, rating, max_moves, date, from: line.length, player: solver };
  return same ?? createGame({ start, line, position: line.length, puzzle });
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
