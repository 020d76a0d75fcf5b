// The server holds an open ranked game's moves. This saves them as they are made, and takes up
// those that another device saved. No move ever waits for it.

import * as api from "../api.js";
import { changed } from "../lib/changes.js";
import { ask } from "../lib/dialogs.js";
import { say } from "../lib/messages.js";
import { count } from "../lib/words.js";
import { game } from "../play/game.js";
import {
  changeGame,
  createGame,
  historyOf,
  isAuto,
  isOurs,
  savedGame,
  startsWith,
} from "../saved/games.js";
import { hadHelp, noteHelp } from "../saved/help.js";
import { asPlayer, player } from "../saved/player.js";
import { settings } from "../saved/settings.js";
import { changeRanked, isOpen, isOwn, ownGames } from "./standing.js";

/** @import { Held, Player, Saved } from "../types.js" */

const SAVE_AFTER_MS = 1000;
/** A whole class may share one address, and its rate limit. */
const BETWEEN_SAVES_MS = 4000;

/** @type {Map<string, number>} The timer of each game whose save is due. */
const due = new Map();
/** @type {Set<string>} The games whose save is under way, or was refused for good. */
const saving = new Set();
let lastSave = -Infinity;

/**
 * Auto-moves at the end are left out, since one device may make them and another not.
 * @param {string[]} history
 */
const byHand = (history) => history.slice(0, history.findLastIndex((move) => !isAuto(move)) + 1);

/** @param {Saved} saved */
export const isUnsaved = (saved) =>
  `${byHand(historyOf(saved))}` !== `${byHand(saved.ranked?.agreed ?? [])}`;

/** Called at each change. */
export function saveMoves() {
  for (const saved of ownGames()) {
    if (!needsSaving(saved) || due.has(saved.id) || saving.has(saved.id)) continue;
    saveLater(saved.id, Math.max(SAVE_AFTER_MS, lastSave + BETWEEN_SAVES_MS - performance.now()));
  }
}

/** For a page that is being hidden, and may not be seen again. */
export function saveAtOnce() {
  for (const id of [...due.keys()]) save(id);
}

/**
 * Ask the server what has become of a game.
 * @param {Saved} saved
 */
export async function refresh({ id, ranked }) {
  const held = await asPlayer((/** @type {Player} */ someone) => api.heldGame(someone, ranked?.id));
  takeUp(id, held);
}

/**
 * Bring a saved game into line with the server's, unless that would lose moves.
 * @param {string} id
 * @param {Held} held
 */
export function takeUp(id, held) {
  /** @type {Saved | null} */
  const saved = savedGame(id);
  if (saved?.ranked?.outcome !== "open" || !isOwn(saved)) return;
  shareHelp(saved, held);
  if (held.outcome !== "open") {
    changeRanked(saved, { outcome: held.outcome === "won" ? "won elsewhere" : held.outcome });
  } else if (held.revision > (saved.ranked.revision ?? -1) && !saving.has(id)) {
    merge(saved, held);
  }
}

/** @param {Saved} saved */
function needsSaving(saved) {
  const { id, ranked } = saved;
  if (!ranked?.id || !isOpen(saved) || !isOwn(saved)) return false;
  // The player is asked about a contested game only when they can see it.
  if (ranked.contested) return id === game()?.id && !document.hidden;
  return isOurs(saved) && isUnsaved(saved);
}

/**
 * @param {string} id
 * @param {number} ms
 */
function saveLater(id, ms) {
  due.set(
    id,
    setTimeout(() => save(id), ms),
  );
}

/** @param {string} id */
async function save(id) {
  clearTimeout(due.get(id));
  due.delete(id);
  const saved = savedGame(id);
  if (!saved || !needsSaving(saved)) return;
  saving.add(id);
  lastSave = performance.now();
  try {
    await asPlayer((/** @type {Player} */ someone) => put(someone, saved));
  } catch (error) {
    if (!(error instanceof api.Problem)) throw error;
    const { retryAfter, status } = /** @type {api.Problem & Record<string, number>} */ (error);
    // A banned player's game, or a deleted one, will never be saved.
    if (!error.passing && status !== 401) return;
    saveLater(id, Math.max(retryAfter * 1000, BETWEEN_SAVES_MS));
  }
  saving.delete(id);
  changed();
}

/**
 * @param {Player} someone
 * @param {Saved} saved
 */
async function put(someone, saved) {
  const fields = { history: historyOf(saved), revision: saved.ranked?.revision ?? 0 };
  try {
    agree(saved, await api.saveGame(someone, saved.ranked?.id, fields));
  } catch (error) {
    const held = /** @type {{body?: {game?: Held}}} */ (error).body?.game;
    if (!held) throw error;
    if (held.outcome !== "open") return takeUp(saved.id, held);
    const now = savedGame(saved.id);
    if (now?.ranked?.outcome !== "open" || merge(now, held)) return;
    if (now.id === game()?.id && !document.hidden) await choose(now, held);
  }
}

/**
 * @param {Saved} saved
 * @param {Held} held
 * @returns {boolean} false if both have played on
 */
function merge(saved, held) {
  const [ours, theirs] = [byHand(historyOf(saved)), byHand(held.history)];
  const settled = !saved.pending.some(({ move }) => move);
  const playedHere = [saved.line, ...saved.abandoned].some((line) => startsWith(line, theirs));
  const behind = settled && (!isUnsaved(saved) || (!playedHere && startsWith(theirs, ours)));
  if (!behind && !playedHere) {
    changeRanked(saved, { contested: true });
    return false;
  }
  if (behind && `${ours}` !== `${theirs}`) take(saved, held);
  agree(saved, held);
  return true;
}

/**
 * @param {Saved} saved
 * @param {Held} held
 */
async function choose(saved, held) {
  const answer = await ask(
    "Which moves do you want?",
    `This ranked game has ${count(saved.position, "move")} here, and ` +
      `${count(held.history.length, "different move")} on another device. ` +
      "Those that you leave are kept in the menu, as an unranked game.",
    { here: "Keep these", there: "Take the other device’s" },
  );
  const now = savedGame(saved.id);
  const line = answer === "there" ? historyOf(now) : held.history;
  const { start, date } = now;
  createGame({ start, date, line, position: line.length, begun: true, seenAt: Date.now() - 1 });
  if (answer === "there") take(now, held);
  agree(now, held);
}

/**
 * @param {Saved} saved
 * @param {Held} held
 */
function take(saved, { history }) {
  // If the other device only took moves back, Redo still has them.
  const line = startsWith(saved.line, history) ? saved.line : history;
  changeGame(saved, {
    line,
    position: history.length,
    pending: settings().auto ? [{ auto: true }] : [],
    takenBack: [],
    abandoned: startsWith(line, saved.line) ? saved.abandoned : [...saved.abandoned, saved.line],
    begun: true,
    // It is now the game that was last played.
    seenAt: Date.now(),
  });
  if (saved.id === game()?.id) say("This is where you left the game, on another device.");
}

/**
 * @param {Saved} saved
 * @param {Held} held
 */
function agree(saved, { revision, history }) {
  if (savedGame(saved.id)?.ranked) {
    changeRanked(saved, { revision, agreed: history, contested: false });
  }
}

/**
 * @param {Saved} saved
 * @param {Held} held
 */
function shareHelp({ start }, { assisted }) {
  if (assisted) return noteHelp(start);
  // It was taken before signing in. The least of questions to the solver puts it on record.
  if (hadHelp(start)) api.solve({ ...start, max_nodes: 1 }, player().token).catch(() => {});
}
