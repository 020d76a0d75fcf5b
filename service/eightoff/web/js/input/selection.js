// What pointing at a card or a pile means, whether by finger, mouse or key.
// A "spot" is `{pile, card}`, as table/piles.js gives it.

import { say } from "../lib/messages.js";
import { cardName, count } from "../lib/words.js";
import { game, position } from "../play/game.js";
import { makeMove } from "../play/moves.js";
import { pictureOf } from "../play/picture.js";
import {
  cardElement,
  lightMove,
  mark,
  markCards,
  pileElement,
  spotOf,
  topOf,
  withCardsOnIt,
} from "../table/piles.js";

/** A spot. With `wholePile` it was named by key, and the server works out which cards move. */
let selected = null;
/** The legal move that is lit up. */
let hinted = null;

/** A reply may land between the two halves of a move, which must not undo the first. */
export function afterCardsMove({ keepSelection }) {
  const kept = keepSelection ? selected : null;
  lightUp(null);
  markCards("trapped", []);
  if (!kept) return;
  const { pile, card, wholePile } = kept;
  select({ ...spotOf(wholePile ? topOf(pileElement(pile)) : cardElement(card)), wholePile });
}

/** Light up a legal move. Tapping its card then plays it. */
export function lightUp(move) {
  select(null);
  hinted = move;
  lightMove(move);
}

/** Point at a spot. With nothing selected, its card is moved if `moveAtOnce`, or else selected. */
export function choose({ pile, card }, moveAtOnce) {
  if (selected && selected.pile !== pile) return place(pile);
  if (selected && (!card || selected.card === card)) return cancel();
  if (!card) return say("Choose a card first, then where it goes.");
  if (!selected && hinted?.cards.includes(card)) return makeMove(hinted.move);
  // A card with no legal move is sent all the same, so that the server says why it has none.
  if ((moveAtOnce && !selected) || (position() && !movesOf(card).length)) {
    select(null);
    // Tapping again because the server is slow must not move the card twice.
    return pictureOf(game())?.waiting.includes(card) || makeMove({ card });
  }
  announce(spotOf(cardElement(card)));
}

/** Name a pile by its key: first the source, then the destination. */
export function choosePile(pile) {
  if (selected) return selected.pile === pile ? cancel() : place(pile);
  if (pile === "h") return say("Choose a card first, then where it goes.");
  const spot = { ...spotOf(topOf(pileElement(pile))), wholePile: true };
  if (spot.card) announce(spot);
  // Ahead of the server, a card may be on its way to the pile.
  else if (!position()) select(spot);
  else say(`${pileElement(pile).getAttribute("aria-label")} is empty.`);
}

export function drop(card, pile) {
  select(null);
  makeMove({ card, to: pile });
}

export function cancel() {
  if (selected?.card) say(`The ${cardName(selected.card)} is no longer selected.`);
  select(null);
}

/** The piles that a card may go to. Where `legal_moves` names an empty one, any like it will do. */
export function targetsOf(card) {
  const isEmpty = (pile) => topOf(pile).matches(".slot");
  return movesOf(card).flatMap(({ to }) => {
    const pile = pileElement(to, card);
    return to !== "h" && isEmpty(pile) ? [...pile.parentElement.children].filter(isEmpty) : [pile];
  });
}

export function showTargets(card = selected?.card) {
  mark("target", card ? targetsOf(card).map(topOf) : []);
}

const movesOf = (card) => position()?.legal_moves?.filter(({ cards }) => cards[0] === card) ?? [];

function place(to) {
  const { pile, card, wholePile } = selected;
  select(null);
  makeMove(wholePile ? pile + to : { card, to });
}

function announce(spot) {
  select(spot);
  const carried = withCardsOnIt(spot.card).length - 1;
  const what = cardName(spot.card) + (carried ? `, with ${count(carried, "card")} on it` : "");
  say(`Selected the ${what}. Choose where it goes, or select it again to cancel.`);
}

function select(spot) {
  cardElement(selected?.card)?.removeAttribute("aria-pressed");
  selected = spot;
  markCards("blamed", []);
  cardElement(selected?.card)?.setAttribute("aria-pressed", true);
  mark("selected", spot?.card ? withCardsOnIt(spot.card) : []);
  showTargets();
}
