// Making moves and taking them back. Each is saved at once, and play/settling.js does the rest.

import { say, warn } from "../lib/messages.js";
import { count } from "../lib/words.js";
import { endOfTry } from "../puzzles/tries.js";
import { changeGame, createGame, historyOf, isAuto, startsWith } from "../saved/games.js";
import { autoIn } from "../saved/settings.js";
import { timeOf } from "./clock.js";
import { game, isHeld, position, putOnTable } from "./game.js";
import { writeAddress } from "./url.js";

export const canUndo = (saved) =>
  saved.pending.length > 0 || !historyOf(saved).slice(saved.puzzle?.from).every(isAuto);

export const canRedo = ({ takenBack, pending, line, position }) =>
  takenBack.length > 0 || (!pending.length && position < line.length);

/** `move` is in notation, or `{card, to}`, or for a tap `{card}`. */
export function makeMove(move, auto = autoIn(game())) {
  if (position()?.status === "won") return say("The game is already won.");
  if (endOfTry(game())) return say("This try is over. Undo or Restart to try again.");
  if (isHeld()) return warn("That move was not made: the table is waiting for the server.");
  if (game().won) branchOff();
  const pending = [...game().pending, { move, auto, at: Date.now() }];
  changeGame(game(), { pending, takenBack: [], begun: true });
}

/** Make the auto-moves that came due while the setting was off. */
export function catchUp() {
  if (!game().won) changeGame(game(), { pending: [...game().pending, { auto: true }] });
}

export function undo() {
  const { pending, takenBack, position } = game();
  const line = historyOf(game());
  if (!canUndo(game())) return say("There is nothing to undo.");
  if (pending.length) {
    // The move had taken the place of whatever Redo held before it.
    const kept = [...takenBack, pending.at(-1)];
    changeGame(game(), { line, pending: pending.slice(0, -1), takenBack: kept });
    return say("Took back 1 move.");
  }
  changeGame(game(), { position: line.findLastIndex((move) => !isAuto(move)) });
  say(`Took back ${count(position - game().position, "move")}.`);
}

export function redo() {
  const { line, position, pending, takenBack } = game();
  if (!canRedo(game())) return say("There is nothing to redo.");
  if (!pending.length && position < line.length) {
    changeGame(game(), { position: afterAutoMoves(line, position + 1) });
    return say(`Redid ${count(game().position - position, "move")}.`);
  }
  changeGame(game(), {
    pending: [...pending, { ...takenBack.at(-1), at: Date.now() }],
    takenBack: takenBack.slice(0, -1),
  });
}

/** Keep the first `position` moves of the line on the table. */
export const goTo = (position) => changeGame(game(), { position, pending: [], takenBack: [] });

/** Go back to a line that was set aside, and set aside the one on the table in its place. */
export function swapLines() {
  const { line, position, aside, abandoned } = game();
  const other = startsWith(aside.line, line) ? null : { line, position };
  const kept = other ? [...abandoned, line] : abandoned;
  changeGame(game(), { ...aside, aside: other, abandoned: kept, pending: [], takenBack: [] });
  say(`Back at your other line, after ${count(aside.position, "move")}.`);
}

export function afterAutoMoves(line, position) {
  while (position < line.length && isAuto(line[position])) position++;
  return position;
}

/** A win stays as it was. Playing on from one of its positions is another game. */
function branchOff() {
  const { start, date, line, position, aside } = game();
  putOnTable(createGame({ start, date, line, position, aside, borrowed: true }, timeOf(game())));
  writeAddress(game(), "push");
}
