// Whether a game counts, and why. A saved game's `ranked` has:
//
//   player, ticket        whose game it is, and the server's word for it
//   id                    the game's id on the server, and its score's
//   revision, agreed      the server's revision and moves, as this browser last saw them
//   contested             another device has played on too, and the player has yet to choose
//   startedAt, expiresAt  by this device's clock; `openedAt` is the start as the server wrote it
//   forStreak             whether it builds or breaks the streak
//   tournament, round     if it is a round of one
//   outcome               open, sending, won, refused, resigned, expired or won elsewhere
//   stamped               while sending: a ticket that has the time of the win in it
//   delayed               the win reached the server late, with its clock running
//   score, reason         the server's reply to the win, or why it refused it

import { ACHIEVEMENTS, count, duration, moment, sentences } from "../lib/words.js";
import { hasHouseRules } from "../play/variants.js";
import { changeGame, gamesOf, savedGame, savedGames } from "../saved/games.js";
import { wasHelped } from "../saved/help.js";
import { player } from "../saved/player.js";

const SIGNALS = {
  assisted: "it had help",
  retry: "it was not your first ranked game of this deal",
  solver_line: "its moves are the solver’s",
  copied: "another player won with these moves first",
};

export const isOwn = ({ ranked }) => !ranked || ranked.player === player()?.id;

/** The saved games, of one deal if `start` is given, less puzzles and others' ranked games. */
export const ownGames = (start) =>
  (start ? gamesOf(start) : savedGames()).filter((game) => isOwn(game) && !game.puzzle);

export const isOpen = ({ ranked }) => ranked?.outcome === "open" && Date.now() < ranked.expiresAt;

/** Whether a game is worth coming back to. */
export function inProgress(game) {
  const givenUp = ["resigned", "won elsewhere"].includes(game.ranked?.outcome);
  return isOpen(game) || (game.begun && !game.won && !givenUp);
}

export const canBeRanked = (start) => "deal" in start && !hasHouseRules(start);

export function changeRanked(game, changes) {
  const { ranked } = savedGame(game.id) ?? game;
  return changeGame(game, { ranked: { ...ranked, ...changes } });
}

/** `{label, text, counts}`: a word for the badge, and a sentence or two. */
export function standingOf(game) {
  const { ranked } = game;
  if (game.puzzle) return { label: game.puzzle.date ? "Daily puzzle" : "Puzzle", text: "" };
  if (!ranked) return { label: "Unranked", text: whyUnranked(game.start) };
  if (!isOwn(game)) {
    return { label: "Signed out", text: "This game counts only while its player is signed in." };
  }
  const label = "Ranked";
  if (isOpen(game)) {
    const help = wasHelped(game) && "It has had help, so it will not be on the fair leaderboards.";
    const text = sentences(`This game is ranked, until ${moment(ranked.expiresAt)}.`, help);
    return { label, text, counts: true };
  }
  const playOn = "which is a loss. You can play on, unranked.";
  switch (ranked.outcome) {
    case "sending":
      return { label, text: describeSending(ranked), counts: true };
    case "won":
      return { label, text: describeScore(game), counts: true };
    case "won elsewhere":
      return { label: "Unranked", text: describeOtherWin(game) };
    case "refused":
      return { label: "Unranked", text: `Your win was not ranked. ${ranked.reason}` };
    case "resigned":
      return { label: "Resigned", text: `This ranked game was resigned, ${playOn}` };
    default:
      return { label: "Expired", text: `This ranked game has expired, ${playOn}` };
  }
}

function whyUnranked(start) {
  if (!start.deal) return "A custom board cannot be ranked.";
  if (hasHouseRules(start)) return "A game under house rules cannot be ranked.";
  return player() ? "This game is not ranked." : "To have wins ranked, sign up under Ranked play.";
}

function describeSending({ delayed, stamped }) {
  const clock = delayed && !stamped && "Its clock runs until the server has it.";
  return sentences("Your win is kept, and is being sent.", clock);
}

function describeOtherWin({ won, ranked: { score } }) {
  const moves = score ? `, in ${count(score.moves, "move")}` : "";
  const which = won && "That win counts, and this one does not.";
  return sentences(`This ranked game was won on another device${moves}.`, which);
}

function describeScore({ won, ranked: { score, round, delayed } }) {
  const { ranks, achievements, signals, pending, pending_reason, flagged, flag_reason } = score;
  const wait = delayed && won.ms > 0 && duration(Math.max(score.time_ms - won.ms, 1000));
  if (flagged) return flag_reason;
  const earned = achievements.map((name) => ACHIEVEMENTS[name] ?? name).join("; ");
  const places = ["moves", "time"].filter((by) => ranks[by]).map((by) => `#${ranks[by]} by ${by}`);
  const unfair = signals.filter((signal) => !round || signal !== "retry");
  const where = round ? "the tournament’s leaderboard" : "the fair leaderboards";
  return sentences(
    "Your win is recorded.",
    wait && `Its time includes ${wait} of waiting for the server.`,
    places.length && `You rank ${places.join(" and ")}.`,
    unfair.length && `It is not on ${where}: ${SIGNALS[unfair[0]] ?? unfair[0]}.`,
    pending && !unfair.length && (pending_reason ?? `It joins ${where} once it has been checked.`),
    earned && !round && `Achievements: ${earned}.`,
  );
}
