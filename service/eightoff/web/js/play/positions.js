// What the server has said of positions and moves. A reply never changes, so it is asked for once:
// these functions answer at once if they can, and otherwise ask, and signal a change later.

import * as api from "../api.js";
import { changed } from "../lib/changes.js";
import { warn } from "../lib/messages.js";
import { pauseAfter, sayServerIsBack } from "../lib/retrying.js";
import { dealKey } from "../saved/games.js";
import { settings } from "../saved/settings.js";

const MOST_REPLIES = 600;
const MOST_AT_ONCE = 4;
const PATIENCE_MS = 2000;

const replies = new Map();
const facts = new Map();
const asking = new Set();
const overdue = new Set();
let failures = 0;
let resting = false;

/** Whether the server is failing, or is slower than a player would put up with. */
export const serverIsAway = () => failures > 0 || overdue.size > 0;

/** The value for a request's `preview`. */
export const previewFor = (auto = settings().auto) => (auto ? "with_auto" : "without_auto");

/** `{board, status, max_run, legal_moves, taps}`, or `{refusal}`, if it is known. */
export const positionOf = (start, history) => replies.get(keyOf(start, history));

/** A deal's `{par, difficulty, winnable}`, if they are known. */
export const factsOf = (start) => facts.get(dealKey(start));

export const cannotBeWon = (start) => factsOf(start)?.winnable === false;

/** Have a position fetched. With `preview`, so is what each of its moves leads to. */
export function want(start, history, preview) {
  const known = positionOf(start, history);
  if (known?.refusal || (known && factsOf(start) && (!preview || known[preview]))) return;
  const key = keyOf(start, history);
  ask(`${key} ${preview}`, {
    request: async () => learn(start, await api.position({ ...start, history, preview }), preview),
    refused: (refusal) => {
      keep(key, { refusal });
      warn(`This game cannot be shown. ${refusal}`);
    },
  });
}

/** What comes of a pending move: `{history, played}` or `{refusal, cards}`, once it is known. */
export function answerTo(start, history, { move, auto }) {
  const preview = previewFor(auto);
  const key = `${keyOf(start, history)} ${JSON.stringify([move, auto])}`;
  const answer = replies.get(key) ?? foreseen(start, history, move, preview);
  if (answer) return answer;
  const fields = { ...start, history, auto, preview };
  ask(key, {
    async request() {
      const state = await (move ? api.move({ ...fields, move }) : api.position(fields));
      learn(start, state, preview);
      keep(key, { history: state.history, played: state.played ?? [] });
    },
    refused: (refusal, cards = []) => keep(key, { refusal, cards }),
  });
}

/** The one of a position's legal moves that is meant: by notation, a `{card, to}` or a tap. */
export function listedMove({ legal_moves = [], taps = [] }, move) {
  if (typeof move === "string") {
    const between = legal_moves.filter(({ from, to }) => from + to === move);
    return legal_moves.find((legal) => legal.move === move) ?? between[0];
  }
  const own = legal_moves.filter(({ cards }) => cards[0] === move.card);
  return own.find((legal) => (move.to ? legal.to === move.to : taps.includes(legal.move)));
}

/** Keep a reply from /deal, /move or /games. `preview` is what its request asked for. */
export function learn(start, state, preview) {
  const { board, status, max_run, legal_moves, par, difficulty, winnable } = state;
  const ahead = state.preview && { taps: state.preview.taps, [preview]: state.preview.outcomes };
  keep(keyOf(start, state.history), { board, status, max_run, legal_moves, ...ahead });
  if ("par" in state) facts.set(dealKey(start), { par, difficulty, winnable });
}

function foreseen(start, before, move, preview) {
  const position = positionOf(start, before);
  const listed = move && position && listedMove(position, move);
  const outcome = listed && position[preview]?.find(({ played }) => played[0].move === listed.move);
  if (!outcome) return null;
  const history = [...before, ...outcome.played.map((played) => played.move)];
  keep(keyOf(start, history), outcome);
  return { history, played: outcome.played };
}

async function ask(question, { request, refused }) {
  // Whatever is still wanted is asked for again at the next change.
  if (resting || asking.has(question) || asking.size >= MOST_AT_ONCE) return;
  asking.add(question);
  const patience = setTimeout(() => overdue.add(question) && changed(), PATIENCE_MS);
  try {
    await request();
    if (failures) sayServerIsBack();
    failures = 0;
  } catch (problem) {
    if (!(problem instanceof api.Problem)) throw problem;
    if (!problem.passing) {
      failures = 0;
      refused(problem.message, problem.body.cards);
    } else if (!resting) rest(problem);
  }
  clearTimeout(patience);
  overdue.delete(question);
  asking.delete(question);
  changed();
}

async function rest(problem) {
  resting = true;
  await pauseAfter(problem, failures++, "Your moves are kept.");
  resting = false;
  changed();
}

function keep(key, reply) {
  const merged = { ...replies.get(key), ...reply };
  replies.delete(key);
  replies.set(key, merged);
  if (replies.size > MOST_REPLIES) replies.delete(replies.keys().next().value);
}

const keyOf = (start, history) => `${dealKey(start)}|${history}`;
