// A game's time. A casual game's clock runs from the first move, and only while it is in view.
// A ranked game's clock is the server's, which never stops.

import { isOpen } from "../ranked/standing.js";
import { clockOf, keepClock } from "../saved/games.js";

/** The id of the game whose clock this tab is running, and since when. */
let running = null;
let since = 0;

export function timeOf(game) {
  const { ranked, won } = game;
  if (won) return (ranked?.outcome === "won" && ranked.score.time_ms) || won.ms;
  return isOpen(game) ? Math.max(Date.now() - ranked.startedAt, 0) : clockOf(game).ms;
}

/** Count the time since the last tick. `game` is the one in view now, if any. */
export function tick(game) {
  const now = Date.now();
  if (game && running === game.id && !game.won) {
    // What another tab has counted is not counted again.
    const { ms, at } = clockOf(game);
    const more = Math.max(now - Math.max(since, at), 0);
    keepClock(game, { ms: isOpen(game) ? timeOf(game) : ms + more, at: now });
  }
  running = game && (game.begun || isOpen(game)) && !document.hidden ? game.id : null;
  since = now;
}
