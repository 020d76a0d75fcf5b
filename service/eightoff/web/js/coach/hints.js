// Hint, which helps in steps: a nudge, then the plan, then the move.

import * as api from "../api.js";
import { lightUp } from "../input/selection.js";
import { say, warn } from "../lib/messages.js";
import { attempt } from "../lib/tasks.js";
import { cardName, count, sentences } from "../lib/words.js";
import { anotherDeal } from "../play/bringing.js";
import { caughtUp, game, position, reference, watchTable } from "../play/game.js";
import { goTo } from "../play/moves.js";
import { pilesOf, wayTo } from "../play/picture.js";
import { cannotBeWon } from "../play/positions.js";
import { getHelp } from "../ranked/confirm-help.js";
import { mark, markCards, pileElement } from "../table/piles.js";
import { nextInPlan } from "./plans.js";

const [NUDGE, PLAN, MOVE] = [0, 1, 2];

/** The last hint: `{hint, goal, step, unchanged}`, and what it was `made` from. */
let last = null;
let asking = false;

export function showHint() {
  if (game().puzzle) return say("A puzzle has no hints.");
  if (asking) return;
  asking = true;
  return attempt(giveNextStep).finally(() => (asking = false));
}

async function giveNextStep() {
  if ((await caughtUp()).status === "won") return say("The game is already won.");
  if (last?.unchanged()) {
    last.step = Math.min(last.step + 1, MOVE);
    return showStep(last);
  }
  const piles = pilesOf(position().board);
  const followed = last?.made.id === game().id && partWay(last.made, piles);
  const hint = followed || (await getHelp("A hint", (token) => api.hint(reference(), token)));
  if (!hint) return;
  // A player who has been told of this goal is not made to hear it again at each of its moves.
  const goal = JSON.stringify([game().id, hint.plan?.goal, hint.plan?.card, hint.plan?.column]);
  const step = goal === last?.goal ? Math.min(last.step + 1, MOVE) : NUDGE;
  const made = followed ? last.made : { id: game().id, hint, piles };
  last = { hint, goal, step, made, unchanged: watchTable() };
  showStep(last);
}

/** An earlier hint as it stands now, if the player has kept to its plan. */
function partWay({ hint, piles }, now) {
  const next = hint.plan && nextInPlan(hint.plan.steps, piles, now, position().legal_moves);
  if (!next) return null;
  const { move, rest } = next;
  const asPlanned = move.from === rest[0].source && move.to === rest[0].target;
  const text = asPlanned ? rest[0].text : `Move the ${cardName(move.cards[0])} ${wayTo(move.to)}.`;
  const begun = rest.length < hint.plan.steps.length;
  const plan = begun ? { ...hint.plan, text: `${hint.plan.nudge} Next: ${text}` } : hint.plan;
  return { ...hint, plan, move: { ...move, text } };
}

function showStep({ hint, step }) {
  const { move, plan, verdict } = hint;
  if (plan && step < MOVE) {
    lightUp(null);
    if (plan.card) markCards("hinted", [plan.card]);
    else mark("hinted", [...pileElement(plan.column).querySelectorAll(".card")]);
    const offer = { label: step === PLAN ? "Show the move" : "Show the plan", accept: showHint };
    return say(step === PLAN ? plan.text : plan.nudge, { offer });
  }
  if (verdict === "lost") return showLost(hint);
  lightUp(move);
  if (hint.kind === "winning") return say(`${move.text} Tap the lit card to play it.`);
  const guess = move ? `Only a guess: ${move.text}` : "No move helps.";
  say(`The solver could not tell whether this can be won. ${guess}`);
}

/** `hint` is a reply from /hint in a lost position. */
export function showLost({ rewind_to, trapped, why_lost, move }) {
  markCards("trapped", trapped ?? []);
  // With the trapped cards to look at, a guess would only be in the way.
  if (!trapped) lightUp(move);
  const why = why_lost ?? (move && `Only a guess: ${move.text}`);
  if (rewind_to === null) {
    const lost = cannotBeWon(game().start)
      ? "This deal cannot be won, however it is played."
      : "No position in this game was found to be winnable.";
    return warn(sentences(lost, why_lost), anotherDeal);
  }
  const back = count(game().position - rewind_to, "move");
  const unchanged = watchTable();
  const accept = () => {
    if (!unchanged()) return;
    goTo(rewind_to);
    say(`Went back ${back}, to the last position that can be won. Review shows the losing move.`);
  };
  warn(sentences(`This is lost. It could be won ${back} ago.`, why), { label: "Go back", accept });
}
