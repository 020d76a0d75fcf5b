// Having each move of a puzzle judged, and showing its solution.

import * as api from "../api.js";
import { element } from "../lib/dom.js";
import { say, warn } from "../lib/messages.js";
import { insist } from "../lib/retrying.js";
import { attempt } from "../lib/tasks.js";
import { sentences } from "../lib/words.js";
import { game, watchTable } from "../play/game.js";
import { changeGame, historyOf, isOurs, savedGame } from "../saved/games.js";
import { asPlayer } from "../saved/player.js";
import { explainMove } from "../study/replay.js";
import { openViewer, play } from "../study/viewer.js";
import { playPuzzle } from "./opening.js";
import { endOfTry, isPlayersTry, triedIn, verdictOn } from "./tries.js";

/** @import { Player, Puzzle, Saved } from "../types.js" */

// lib/messages.js has no types, and tsc takes its offers to be null.
/** @type {any} */
const NEXT = { label: "Next puzzle", accept: () => playPuzzle("next") };
/** @type {any} */
const SOLUTION = { label: "Show the solution", accept: showSolution };

/** @type {string | null} The try that is being judged, or that the server would not judge. */
let asked = null;
/** @type {string | null} The ended try on the table, once it has been explained. */
let explained = null;

/** Called at each change. */
export function judgeTry() {
  /** @type {Saved} */
  const saved = game();
  const moves = saved.puzzle ? triedIn(saved) : [];
  const question = `${saved.id} ${moves}`;
  const end = endOfTry(saved);
  if (end && explained !== question) {
    if (end.status === "solved") say(end.text, { offer: NEXT });
    else warn(end.text, SOLUTION);
  }
  explained = end ? question : null;
  if (!moves.length || verdictOn(saved) || !isOurs(saved) || asked === question) return;
  asked = question;
  attempt(async () => {
    const { moves_left, text, rating } = await judge(saved, { moves });
    if (asked === question) asked = null;
    if (game().id !== saved.id || endOfTry(game())) return;
    // The move was taken back before it had been judged.
    if (rating) warn(`Your first try counts. ${text} ${describeChange(rating)}`);
    else if (!moves_left && verdictOn(game())) say(text);
  });
}

/** Play the solution out on the table. Unless a try has ended, that is giving up. */
export function showSolution() {
  /** @type {Saved} */
  const saved = game();
  const unchanged = watchTable();
  return attempt(async () => {
    const moves = saved.puzzle?.solution ?? (await judge(saved, { give_up: true })).solution;
    // Without the token, since this is not the player's try.
    const { state } = await api.tryPuzzle(saved.puzzle?.id, { moves });
    if (!unchanged()) return;
    /** @type {{puzzle: Puzzle}} */
    const { puzzle } = game();
    const { from, change } = puzzle;
    const line = state.history;
    openViewer({
      label: "Solution",
      start: saved.start,
      line,
      position: from,
      from,
      puzzle,
      extras: change ? [element("p", {}, describeChange(change))] : [],
      explain: (/** @type {number} */ index, /** @type {unknown} */ position) =>
        line[index] ? explainMove(line[index], position, "Next") : { text: "That solves it." },
      action: NEXT,
      onLeave: () => say("Back at your own try.", { offer: NEXT }),
    });
    play();
  });
}

/**
 * Keep what the server makes of a try.
 * @param {Saved} saved
 * @param {{moves?: string[], give_up?: boolean}} fields
 */
async function judge(saved, fields) {
  const send = (/** @type {Player?} */ someone) =>
    api.tryPuzzle(saved.puzzle?.id, fields, someone?.token);
  const answer = await insist(() => (isPlayersTry(saved) ? asPlayer(send) : send(null)));
  const { status, trapped, solution, rating, state } = answer;
  const text = sentences(answer.text, rating && describeChange(rating));
  /** @type {Saved | null} */
  const now = savedGame(saved.id);
  if (!now?.puzzle) return answer;
  const puzzle = { ...now.puzzle };
  puzzle.solution ??= solution;
  puzzle.change ??= rating;
  if (`${triedIn(now)}` === `${fields.moves}`) {
    // The server reads no move past the end of a try.
    const position = Math.min(state.history.length, historyOf(now).length);
    puzzle.verdict = { of: `${now.line.slice(puzzle.from, position)}`, status, text, trapped };
    changeGame(now, { position, ...(status !== "playing" && { pending: [] }) });
  }
  changeGame(now, { puzzle });
  return answer;
}

/** @param {{before: number, after: number}} change */
function describeChange({ before, after }) {
  if (after === before) return `Your rating stays at ${after}.`;
  return `Your rating ${after > before ? "rises" : "falls"} from ${before} to ${after}.`;
}
