// Turning pending moves into a game's line, as the server's answers come in.

import { changeGame, historyOf, isOurs, savedGames, startsWith } from "../saved/games.js";
import { hadHelp } from "../saved/help.js";
import { autoIn } from "../saved/settings.js";
import { timeOf } from "./clock.js";
import { game } from "./game.js";
import { answerTo, positionOf, previewFor, want } from "./positions.js";

const MOST_ABANDONED = 10;
const NOTICED_WAIT_MS = 2000;

const listeners = [];

/** `listener({game, wish, answer, before, later})` hears of each pending move on the table. */
export const onSettled = (listener) => listeners.push(listener);

/** Called at each change. Games that have left the table are seen to as well. */
export function settle() {
  for (const saved of savedGames().filter(isOurs)) settleGame(saved);
  const shown = game();
  if (!shown) return;
  // The answer to a pending move brings its own preview.
  const preview = shown.pending.length ? undefined : previewFor(autoIn(shown));
  want(shown.start, historyOf(shown), preview);
  // From the opening, play/picture.js can draw any position of the line.
  want(shown.start, []);
}

function settleGame(saved) {
  let movedAt = Date.now();
  while (saved.pending.length) {
    const [wish, ...later] = saved.pending;
    const before = positionOf(saved.start, historyOf(saved));
    const answer = answerTo(saved.start, historyOf(saved), wish);
    if (!answer) return;
    // Moves that were made behind a refused one would not mean what the player meant.
    const pending = answer.refusal ? [] : later;
    movedAt = wish.at ?? movedAt;
    saved = changeGame(saved, { pending, ...(answer.history && advanced(saved, answer.history)) });
    if (saved.id !== game()?.id) continue;
    for (const listener of listeners) listener({ game: saved, wish, answer, before, later });
  }
  const won = positionOf(saved.start, historyOf(saved))?.status === "won";
  if (won && !saved.won && !saved.puzzle) noteWin(saved, Date.now() - movedAt);
}

function advanced({ line, abandoned }, history) {
  const position = history.length;
  if (startsWith(line, history)) return { position };
  if (startsWith(history, line)) return { line: history, position };
  return { line: history, position, abandoned: [...abandoned, line].slice(-MOST_ABANDONED) };
}

function noteWin(saved, waited) {
  const { start, ranked } = saved;
  const delayed = ranked?.outcome === "open" && waited > NOTICED_WAIT_MS;
  changeGame(saved, {
    won: { ms: timeOf(saved) - (delayed ? waited : 0), helped: hadHelp(start) },
    // Even if it seems to have expired, since that is for the server's clock to say.
    ranked: ranked?.outcome === "open" ? { ...ranked, outcome: "sending", delayed } : ranked,
  });
}
