// The cards as they are shown: a position from the server, with moves that it has allowed laid over
// it. Nothing here decides what is legal, and no other move is ever drawn.

import { historyOf } from "../saved/games.js";
import { RANKS, SUITS } from "../table/cards.js";
import { listedMove, positionOf } from "./positions.js";

const CELL_NAMES = "abcdefgk";

/** Maps each pile's name to its cards. Home is four piles, named by their suits. */
export function pilesOf({ foundations, cells, columns }) {
  const home = (suit) => RANKS.slice(0, foundations[suit]).map((rank) => rank + suit);
  return new Map([
    ...SUITS.map((suit) => [suit, home(suit)]),
    ...cells.map((card, index) => [CELL_NAMES[index], card ? [card] : []]),
    ...columns.map((cards, index) => [`${index + 1}`, [...cards]]),
  ]);
}

/**
 * `{piles, moves, waiting, position}`, or null until the server has given a board. `waiting` are
 * cards that were tapped, and whose place is not yet known. `position` is there if it is exact.
 */
export function pictureOf(game) {
  const position = positionOf(game.start, historyOf(game));
  const piles = position?.board ? pilesOf(position.board) : retraced(game);
  if (!piles) return null;
  const moves = game.pending.map(({ move }) => move);
  const step = moves[0] && allowedStep(position, moves[0]);
  if (step) shift(piles, step);
  const waiting = moves.slice(step ? 1 : 0).flatMap((move) => (!move?.to && move?.card) || []);
  return { piles, moves: game.position + (step ? 1 : 0), waiting, position: !step && position };
}

/** The `{cards, from, to}` of a move, if the server has said that it is legal in this position. */
function allowedStep(position, move) {
  if (!position?.board) return null;
  const piles = pilesOf(position.board);
  const step = asMeant(piles, move);
  return listedMove(position, move) ?? (step && isLikeListed(position, piles, step) ? step : null);
}

export const kindOf = (pile) =>
  /\d/.test(pile) ? "column" : /[a-gk]/.test(pile) ? "cell" : "home";

/** Where a move goes, such as `home` or `to cell a`. */
export const wayTo = (pile) => (pile === "h" ? "home" : `to ${kindOf(pile)} ${pile}`);

export function shift(piles, { cards, from, to }) {
  piles.get(from).splice(-cards.length);
  piles.get(to === "h" ? cards[0][1] : to).push(...cards);
}

/** The server has agreed to the whole line, so Undo and Redo need no word from it. */
function retraced(game) {
  const opening = positionOf(game.start, [])?.board;
  if (!opening) return null;
  const piles = pilesOf(opening);
  for (const move of historyOf(game)) {
    const step = asMeant(piles, move);
    if (!step) return null;
    shift(piles, step);
  }
  return piles;
}

/** The `{cards, from, to}` that a drag or two labels ask for, if it can be drawn. */
export function asMeant(piles, move) {
  const { card, to } = typeof move === "string" ? readLabels(piles, move) : move;
  const [from, pile] = [...piles].find(([, cards]) => cards.includes(card)) ?? [];
  if (!from || !to || from === to || kindOf(from) === "home") return null;
  const cards = pile.slice(pile.indexOf(card));
  const fits = kindOf(to) === "column" || (cards.length === 1 && !piles.get(to)?.length);
  return fits ? { cards, from, to } : null;
}

/** Notation leaves out the length of a run that goes onto a card, since the ranks imply it. */
function readLabels(piles, move) {
  const [, from, to, length = "1"] = move.match(/^(10|\w)(10|\w)(?:v(\w))?/);
  const parent = kindOf(to) === "column" && piles.get(to)?.at(-1);
  const rank = parent && RANKS[RANKS.indexOf(parent[0]) - 1];
  const cards = piles.get(from) ?? [];
  const onto = () => cards.findLast((card) => card[0] === rank);
  return { card: parent ? onto() : cards.at(-parseInt(length, 16)), to };
}

/** Legal moves name only the first empty cell or column, and none that changes nothing. */
function isLikeListed({ legal_moves }, piles, { cards, from, to }) {
  const isAlike = (pile) => kindOf(pile) === kindOf(to) && piles.get(pile)?.length === 0;
  const wholePile = kindOf(from) === kindOf(to) && piles.get(from).length === cards.length;
  const listed = legal_moves.some((legal) => legal.cards[0] === cards[0] && isAlike(legal.to));
  return isAlike(to) && (wholePile || listed);
}
