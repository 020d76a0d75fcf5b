// Keeping to a hint's plan for as long as the player does. Asked half-way through one, the solver
// might well begin another.

import { kindOf, shift } from "../play/picture.js";

/** @import { LegalMove, Piles } from "../types.js" */

/** @typedef {{cards: string[], source: string, target: string, text: string}} Step */

/**
 * The next move of a plan, if the player has made some of its steps and nothing else. They may have
 * used other cells or empty columns, and auto-move may have sent more cards home.
 * @param {Step[]} steps
 * @param {Piles} from the piles that the plan was made for
 * @param {Piles} now
 * @param {LegalMove[]} legalMoves those of `now`
 * @returns {{move: LegalMove, rest: Step[]} | null} `rest` begins with that move's step
 */
export function nextInPlan(steps, from, now, legalMoves) {
  const home = [...now].flatMap(([pile, cards]) => (kindOf(pile) === "home" ? cards : []));
  const planned = structuredClone(from);
  for (const [index, { cards, source, target }] of steps.entries()) {
    if (!home.includes(cards[0]) && layout(planned, home) === layout(now, home)) {
      const parent = planned.get(target)?.findLast((card) => !home.includes(card));
      const fits = (/** @type {string} */ to) =>
        kindOf(to) === kindOf(target) && now.get(to)?.at(-1) === parent;
      const move = legalMoves.find((legal) => legal.cards[0] === cards[0] && fits(legal.to));
      return move ? { move, rest: steps.slice(index) } : null;
    }
    shift(planned, { cards, from: source, to: target });
  }
  return null;
}

/**
 * Equal for piles that differ only in their order, and in the cards `gone`.
 * @param {Piles} piles
 * @param {string[]} gone
 */
function layout(piles, gone) {
  const left = [...piles].map(([pile, cards]) => [
    kindOf(pile),
    ...cards.filter((card) => !gone.includes(card)),
  ]);
  return left.map(String).sort().join("|");
}
