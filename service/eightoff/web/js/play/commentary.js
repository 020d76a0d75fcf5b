// Saying what came of each move.

import { say, warn } from "../lib/messages.js";
import { count, sentences } from "../lib/words.js";
import { historyOf } from "../saved/games.js";
import { markCards } from "../table/piles.js";
import { makeMove, undo } from "./moves.js";
import { positionOf } from "./positions.js";

export function comment({ game, wish, answer: { refusal, cards, played }, before, later }) {
  const dropped = later.length && `Nothing came of the ${count(later.length, "move")} after it.`;
  markCards("blamed", cards ?? []);
  if (refusal) return warn(sentences(refusal, dropped));
  const [made, ...following] = played;
  if (!made) return;
  const text = sentences(
    // A puzzle's line begins with moves that the player never saw.
    !game.puzzle && `${game.position - following.length}.`,
    made.text,
    following.length && `Auto-move sent ${count(following.length, "card")} home.`,
  );
  const { status } = positionOf(game.start, historyOf(game));
  if (status === "won") return say(`${text} The game is won, in ${count(game.position, "move")}.`);
  if (status === "stuck") {
    return warn(`${text} No moves are left.`, { label: "Take it back", accept: undo });
  }
  const offer = typeof wish.move === "string" && !game.pending.length && offerRun(before, made);
  say(sentences(text, offer && "Press o for the run instead."), { offer });
}

/** Two labels move one card into an empty column, where the player may have meant its run. */
function offerRun(before, { cards, from, to }) {
  if (before?.board?.columns[to - 1]?.length !== 0 || cards.length > 1) return null;
  const runs = before.legal_moves.filter((legal) => legal.from === from && /v/.test(legal.move));
  const [run] = runs.map((legal) => legal.cards).sort((one, other) => other.length - one.length);
  const accept = () => {
    undo();
    makeMove({ card: run[0], to });
  };
  return run && { label: `Move all ${run.length}`, accept };
}
