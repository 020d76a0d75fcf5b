// Which saved game is on this tab's table.

import { changeGame, historyOf, savedGame } from "../saved/games.js";
import { positionOf, serverIsAway } from "./positions.js";

let held = null;
let waiters = [];

/** The game as it is now, whichever tab changed it last. Null until there is one. */
export const game = () => (held &&= savedGame(held.id) ?? held);

export function putOnTable(saved) {
  held = changeGame(saved, { seenAt: Date.now() });
}

/** The fields that name the game's position to any game route. */
export const reference = () => ({ ...game().start, history: historyOf(game()) });

/** The server's word on the position, or nothing while a reply is awaited. */
export function position() {
  const shown = game();
  return shown && !shown.pending.length ? positionOf(shown.start, historyOf(shown)) : undefined;
}

/** Whether the table takes no more moves until the server is back. Undo and Redo still work. */
export const isHeld = () => serverIsAway() && !position();

/** Gives the position, once it is known. */
export const caughtUp = async () => position() ?? new Promise((resolve) => waiters.push(resolve));

/** Gives a function that says whether the table is still as it is now. */
export function watchTable() {
  const now = () => JSON.stringify([game().id, historyOf(game()), game().pending]);
  const then = now();
  return () => now() === then;
}

/** Called once a change has been drawn. */
export function wakeWaiters() {
  if (!position()) return;
  for (const resolve of waiters) resolve(position());
  waiters = [];
}
