// Review: how the game went, its key moves, and each position on the table.

import * as api from "../api.js";
import { lightUp } from "../input/selection.js";
import { button, element } from "../lib/dom.js";
import { say, warn } from "../lib/messages.js";
import { attempt } from "../lib/tasks.js";
import { cardName, count, sentences } from "../lib/words.js";
import { caughtUp, game, watchTable } from "../play/game.js";
import { goTo } from "../play/moves.js";
import { listedMove } from "../play/positions.js";
import { playPuzzle } from "../puzzles/opening.js";
import { getHelp, reviewIsHelp, think } from "../ranked/confirm-help.js";
import { changeGame, createGame, historyOf, isAuto, startsWith } from "../saved/games.js";
import { leaveViewer, openViewer, stepTo, viewed } from "../study/viewer.js";
import { drawChart } from "./chart.js";

/** The whole line is reviewed, so that a losing move that was taken back is still there. */
export function showReview() {
  return attempt(async () => {
    await caughtUp();
    const unchanged = watchTable();
    const { start, date, line } = game();
    if (line.every(isAuto)) return say("There is nothing to review yet.");
    const request = (token) => api.review({ ...start, history: line }, token);
    const isHelp = await reviewIsHelp(game());
    if (!unchanged()) return;
    const review = await (isHelp ? getHelp("A review", request) : think(request));
    if (!review) return;
    say(review.summary.text);
    openViewer({
      label: "Review",
      start,
      date,
      line,
      position: line.length,
      extras: [keyMoves(review), ...asPuzzle(review), drawChart(review, stepTo)],
      explain: (index, position) => explain(review, index, position),
      action: { label: "Play from here", accept: () => playFrom(review, viewed().position) },
    });
  });
}

function keyMoves(review) {
  const items = review.summary.key_moves.map((index) => {
    const [card] = review.moves[index].cards;
    const label = `Move ${index + 1}, the ${cardName(card)}: ${costOf(review, index)}`;
    const attributes = index === review.losing_move ? { class: "trouble" } : {};
    return element(
      "li",
      {},
      button(label, () => stepTo(index), attributes),
    );
  });
  for (const { first, last, at_least } of review.stretches) {
    const label = `Moves ${first + 1} to ${last + 1}: wasted at least ${count(at_least, "move")}`;
    items.push(
      element(
        "li",
        {},
        button(label, () => stepTo(first)),
      ),
    );
  }
  return element("ul", { id: "key-moves", "aria-label": "Key moves" }, ...items);
}

const asPuzzle = ({ puzzle }) =>
  puzzle ? [button("Try it as a puzzle", () => playPuzzle(puzzle))] : [];

/** The better move at `index`: for that move alone, or for a stretch that begins there. */
function adviceAt({ moves, stretches }, index) {
  const stretch = stretches.find(({ first }) => first === index);
  return moves[index].better || !stretch ? moves[index] : stretch;
}

function costOf({ moves, losing_move }, index) {
  const { wasted, at_least } = moves[index];
  if (index === losing_move) return "lost the game";
  if (!at_least) return "";
  return `wasted ${wasted === null ? "at least " : ""}${count(at_least, "move")}`;
}

/** The position before the move at `index`. After the last move, it is the game as a whole. */
function explain(review, index, position) {
  const { summary, moves, losing_move, trapped, why_lost } = review;
  // The cards are trapped only once the losing move has been made.
  const lostAt = losing_move === null ? 0 : losing_move + 1;
  const lost = index >= lostAt ? (trapped ?? []) : [];
  const since = lostAt ? `After move ${lostAt} the game is lost.` : "";
  const why = index === lostAt && why_lost && sentences(since, why_lost);
  const paragraphs = (...parts) => parts.filter(Boolean).join("\n\n");
  if (index === moves.length) {
    const untold = !summary.text.includes(why_lost) && why;
    return { text: paragraphs(summary.text, untold), trapped: lost };
  }
  const { text, cards } = moves[index];
  const { better, better_text, plan } = adviceAt(review, index);
  const cost = costOf(review, index);
  const stepOn = index === losing_move && why_lost && "Step on to see why.";
  const made = sentences(`Next, move ${index + 1}: ${text}`, cost && `This ${cost}.`, stepOn);
  return {
    text: paragraphs(why, made, better_text && sentences(`Better: ${better_text}`, plan?.text)),
    played: cards,
    better: better && position && listedMove(position, better),
    trapped: lost,
  };
}

async function playFrom(review, index) {
  const history = historyOf(viewed());
  leaveViewer();
  if (!startsWith(game().line, history)) return warn("The game has changed in another tab.");
  const { start, date, line, aside } = game();
  goTo(index);
  if (index === review.moves.length) return say("This is where the game stands.");
  // A game sets one line aside, so an earlier one goes to the menu.
  if (aside && !startsWith(line, aside.line)) createGame({ start, date, ...aside, begun: true });
  changeGame(game(), { aside: { line, position: line.length } });
  const { better, better_text } = adviceAt(review, index);
  const unchanged = watchTable();
  // Drawing puts out what is lit, so this also waits for that.
  const position = await caughtUp();
  if (!unchanged()) return;
  lightUp((better && listedMove(position, better)) ?? null);
  const advice = better_text && `Better: ${better_text}`;
  say(sentences(`This is the position before move ${index + 1}.`, advice, "Your line is kept."));
}
