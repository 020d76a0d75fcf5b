// How a try at a puzzle stands. A puzzle is a saved game whose first moves are given.

import { historyOf } from "../saved/games.js";
import { player } from "../saved/player.js";

/** @import { Saved } from "../types.js" */

/**
 * The player's moves, and the auto-moves that followed.
 * @param {Saved} saved
 * @returns {string[]}
 */
export const triedIn = (saved) => historyOf(saved).slice(saved.puzzle?.from);

/**
 * Whether the try is that of the player who is signed in.
 * @param {Saved} saved
 */
export const isPlayersTry = ({ puzzle }) => !!player() && puzzle?.player === player().id;

/**
 * The server's word on the position, if it has given it.
 * @param {Saved} saved
 */
export function verdictOn(saved) {
  const verdict = saved.puzzle?.verdict;
  return verdict?.of === `${triedIn(saved)}` ? verdict : null;
}

/**
 * The same, but only if the try is solved or has failed.
 * @param {Saved} saved
 */
export function endOfTry(saved) {
  const verdict = verdictOn(saved);
  return verdict?.status === "playing" ? null : verdict;
}
