// Saved games. Each is the one owner of a game's state, and every tab draws from it.

import { changed } from "../lib/changes.js";
import { recall, recallAll, remember } from "../lib/storage.js";

const MOST_GAMES = 100;
const TAB = newId();

const BLANK = {
  /** The fields that name the opening: `variant`, `deal` or `board`, and any house rules. */
  start: null,
  /** The date, if the deal is a daily. */
  date: null,
  /** The moves that the server has agreed to. Those past `position` are what Redo brings back. */
  line: [],
  position: 0,
  /** The `{move, auto, at}` that it has yet to answer. With no `move`, only auto-moves are due. */
  pending: [],
  /** Pending moves that were undone, which Redo brings back after the line. */
  takenBack: [],
  /** The last few lines that were left for another, which an old address may still hold. */
  abandoned: [],
  /** The `{line, position}` that Play from here left, which the player can go back to. */
  aside: null,
  /** Whether the player has made a move. */
  begun: false,
  /** Whether it came from a link, with moves already made. */
  borrowed: false,
  /** `{ms, helped}` as they were at the win. From then on the line never changes. */
  won: null,
  /** For a ranked game, its ticket and what became of it: see ranked/standing.js. */
  ranked: null,
  /** For a puzzle, its task and how the try stands: see types.js. */
  puzzle: null,
  /** When it was last put on a table, or 0 if it never was. */
  seenAt: 0,
  /** The tab that wrote last. It alone saves replies, so that two tabs never write at once. */
  tab: null,
};

export const savedGame = (id) => recall(`game:${id}`);

/** The last seen comes first. */
export const savedGames = () => recallAll("game:").sort((one, other) => other.seenAt - one.seenAt);

export function createGame(fields, ms = 0) {
  makeRoom();
  const game = changeGame({ ...BLANK, id: newId(), ...fields });
  keepClock(game, { ms, at: 0 });
  return game;
}

export function changeGame(game, changes = {}) {
  const next = { ...(savedGame(game.id) ?? game), tab: TAB, ...changes };
  remember(`game:${game.id}`, next);
  changed();
  return next;
}

export function forgetGame({ id }) {
  remember(`game:${id}`, null);
  remember(`clock:${id}`, null);
  changed();
}

/** `{ms, at}`: the time played, and when it was last counted. It has a key of its own, since it is
 * written by every tab that shows the game. */
export const clockOf = ({ id }) => recall(`clock:${id}`, { ms: 0, at: 0 });

export const keepClock = ({ id }, clock) => remember(`clock:${id}`, clock);

export const historyOf = ({ line, position }) => line.slice(0, position);

export const isAuto = (move) => move.endsWith("*");

export const startsWith = (line, moves) => moves.every((move, index) => move === line[index]);

/** Equal for two starts that are the same game. */
export function dealKey({ variant, deal, board, cells, builds_by, empty_column }) {
  const houseRules = [cells, builds_by, empty_column].filter((rule) => rule !== undefined);
  const layout = typeof board === "object" ? JSON.stringify(board) : board;
  return [variant, deal ?? layout, ...houseRules].join(" ");
}

export const gamesOf = (start) =>
  savedGames().filter((game) => dealKey(game.start) === dealKey(start));

export const isOurs = ({ tab }) => tab === null || tab === TAB;

/** Whether the server may have yet to hear of a move or a win. */
const isWaiting = ({ pending, ranked }) =>
  pending.length > 0 || ranked?.outcome === "sending" || ranked?.outcome === "open";

/** See to whatever is waiting, which the tab that made it may no longer be there to do. */
export function takeOver() {
  for (const game of savedGames().filter(isWaiting)) changeGame(game);
}

export function handOver() {
  for (const game of savedGames().filter(isWaiting).filter(isOurs)) changeGame(game, { tab: null });
}

/** Forget the oldest games, starting with those that were won or never begun. */
function makeRoom() {
  const games = savedGames();
  const inProgress = ({ begun, won }) => begun && !won;
  const spare = games
    .filter((game) => !game.pending.length && game.ranked?.outcome !== "sending")
    .filter((game) => !(game.ranked?.expiresAt > Date.now()))
    .reverse()
    .sort((one, other) => inProgress(one) - inProgress(other));
  spare.slice(0, Math.max(games.length + 1 - MOST_GAMES, 0)).forEach(forgetGame);
}

// crypto.randomUUID is missing from a page that is served over plain HTTP.
function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
