// Showing what the address asks for, and explaining any of it that cannot be shown.

import { Problem, ownDate } from "../api.js";
import { showTournaments } from "../leaderboards/tournaments-dialog.js";
import { closeDialogs } from "../lib/dialogs.js";
import { warn } from "../lib/messages.js";
import { insist } from "../lib/retrying.js";
import { openPuzzle } from "../puzzles/opening.js";
import { helpAllowed, stakeIn } from "../ranked/confirm-help.js";
import { acceptHandover, takeHandover } from "../ranked/handover.js";
import { compareWithServer } from "../ranked/other-devices.js";
import { inProgress, isOpen, ownGames } from "../ranked/standing.js";
import { createGame, historyOf, isAuto, savedGame, startsWith } from "../saved/games.js";
import { noteHelp } from "../saved/help.js";
import { settings } from "../saved/settings.js";
import { showReplay } from "../study/replay.js";
import { bring, changingGame, resume } from "./bringing.js";
import { dailyDateOf } from "./daily.js";
import { carryOnIn, fetchDeal, gameToResume, offerRanked, startGame } from "./dealing.js";
import { game } from "./game.js";
import { readAddress } from "./url.js";
import { gameName } from "./variants.js";

const how = "replace";
const LONGEST_WAIT_MS = 3000;

export function followAddress() {
  const handed = takeHandover();
  closeDialogs();
  if (handed) return follow(handed);
  return follow(readAddress(location.href), savedGame(history.state?.game));
}

/** Follow an address as play/url.js reads it. `known` is the saved game that it was made for. */
export function follow(address, known = null) {
  return changingGame(async (signal) => {
    const faults = address.unknown.map(
      (name) => `“${name.slice(0, 30)}” in the address means nothing here.`,
    );
    const tolerating = (task, what) =>
      task().catch((error) => {
        if (!(error instanceof Problem)) throw error;
        faults.push(`${what} ${error.message}`);
      });
    const { token, score, puzzle, race, request } = address;
    const signingIn = () => acceptHandover(address, () => game() || carryOn(signal));
    const own = token !== undefined && (await tolerating(signingIn, "You were not signed in."));
    signal.throwIfAborted();
    const opening = async () => {
      // The puzzle's deal may be open on another device.
      if (puzzle && !known) await heardFromServer();
      if (known) bring(known, { how });
      else if (puzzle) await openPuzzle(puzzle, { ...request, signal, how });
      else if (Object.keys(request).length) await openLink(request, { signal, faults, own });
      else await carryOn(signal);
    };
    await tolerating(opening, "The address cannot be used.");
    if (!history.state?.game) await carryOn(signal);
    if (score) await tolerating(() => showReplay(score, how), "That game cannot be replayed.");
    if (race) showTournaments(race);
    if (faults.length) warn(`${faults.join(" ")} This is ${gameName(game())}.`);
  });
}

/** From a puzzle, back to the last game. */
export const backToGame = () => changingGame((signal) => carryOn(signal, "push"));

/** Another device may have played on. A table is worth more than a long wait for that. */
const heardFromServer = () =>
  Promise.race([compareWithServer(), new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]);

/** With no game in the address: the last one played, on any device, or else a new one. */
async function carryOn(signal, how = "replace") {
  await heardFromServer();
  signal.throwIfAborted();
  const games = ownGames();
  const [latest] = games;
  const done = latest?.won && latest.ranked?.outcome !== "sending" && latest.date !== ownDate();
  const onTable = games.find(({ id }) => id === game()?.id);
  const unseen = games
    .filter((each) => isOpen(each) && !each.seenAt && (each.begun || !latest.seenAt))
    .sort((one, other) => other.begun - one.begun || other.ranked.startedAt - one.ranked.startedAt);
  const saved =
    (onTable?.begun ? onTable : unseen[0]) ?? onTable ?? (done ? games.find(inProgress) : latest);
  if (saved) bring(saved, { how, offer: !saved.begun && !saved.ranked && offerRanked(saved) });
  else await carryOnIn(settings().variant, { signal, how });
}

async function openLink(request, { signal, faults, own }) {
  const numbered = request.board || /\d/.test(request.deal ?? "");
  if (!numbered && request.history?.length && !request.deal) {
    return faults.push("The address has moves, but no deal to play them in.");
  }
  if (!numbered) {
    // The server reads the address's spelling of a variant and its rules.
    const { start } = await fetchDeal(request, signal);
    const deal = /daily/i.test(request.deal) ? "daily" : "random";
    return startGame({ ...request, ...start, deal }, { signal, how });
  }
  const { date, ...fields } = request;
  const dealt = await fetchPlayable(fields, signal, faults);
  if (date) {
    dealt.date = await insist(() => dailyDateOf(dealt.start, date), { signal });
    if (!dealt.date) faults.push(`This deal is not the daily of ${date.slice(0, 30)}.`);
  }
  await openMoves(dealt, signal, own);
}

async function fetchPlayable(request, signal, faults) {
  try {
    return await fetchDeal(request, signal);
  } catch (error) {
    const index = error.body?.index;
    if (index === undefined) throw error;
    faults.push(`The game stops before move ${index + 1} of the address. ${error.message}`);
    return fetchPlayable({ ...request, history: request.history.slice(0, index) }, signal, faults);
  }
}

/** `own` says that the moves came with the player's token, from another device of theirs. */
async function openMoves(dealt, signal, own) {
  const { start, line } = dealt;
  const bare = line.every(isAuto);
  await heardFromServer();
  signal.throwIfAborted();
  const games = ownGames(start);
  const playing = gameToResume(start);
  const ranked = games.find(isOpen);
  const hasPlayed = (saved) =>
    [saved.line, ...saved.abandoned].some((was) => startsWith(was, line));
  if (playing && (bare || (ranked && hasPlayed(ranked)))) return bring(playing, { how });
  if (bare) return bring(createGame(dealt), { how, offer: offerRanked(dealt) });
  const same = games.find((saved) => `${historyOf(saved)}` === `${line}`);
  if (same) return bring(same, { how });
  // Someone else's moves must not pass for the player's own in a ranked game.
  if (!own && !games.some(hasPlayed) && (await stakeIn(dealt))) {
    const allowed = await helpAllowed("A link with other moves", dealt);
    signal.throwIfAborted();
    if (!allowed) return playing && bring(playing, { how });
    noteHelp(start);
  }
  const offer = playing && { label: "Back to your game", accept: () => resume(playing) };
  bring(createGame({ ...dealt, borrowed: !own, begun: !!own }), { how, offer });
}
