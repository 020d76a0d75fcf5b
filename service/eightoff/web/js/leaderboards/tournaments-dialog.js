// The Tournaments dialog: each one's rounds and standings. It shows a race too.

import * as api from "../api.js";
import { changed } from "../lib/changes.js";
import { copyFrom } from "../lib/copying.js";
import { attemptIn, noteIn } from "../lib/dialogs.js";
import { button, byId, element, on, write } from "../lib/dom.js";
import { latestOnly } from "../lib/tasks.js";
import { count, exactDuration, moment, sentences } from "../lib/words.js";
import { changingGame } from "../play/bringing.js";
import { rulesOf } from "../play/variants.js";
import { WATCH_MS, showEntrants } from "../races/entrants.js";
import { openRanked } from "../ranked/open-game.js";
import { isOpen, ownGames } from "../ranked/standing.js";
import { player } from "../saved/player.js";
import { standingsIn } from "./standings.js";

const MOST_LISTED = 100;
const ORDER = ["running", "upcoming", "ended"];

const dialog = byId("tournaments");
const choice = byId("tournament");
const nextSignal = latestOnly();

let showStandings = null;
/** The tournament that is shown. */
let shown = null;
/** The id that was last asked for, whether or not the server has answered. */
let wanted = null;

export const tournamentInView = () => dialog.open && wanted;

export function setUpTournaments() {
  showStandings = standingsIn(dialog);
  on("tournament", "change", () => attemptIn(dialog, () => showOne(choice.value, nextSignal())));
  on("race-copy", "click", async () => noteIn(dialog, await copyFrom(byId("race-link"))));
  on("account", "close", () => dialog.open && shown && showTournaments(shown.id));
  on("tournaments", "close", changed);
  setInterval(watchRace, WATCH_MS);
}

/** `id` is the one to show first. */
export function showTournaments(id) {
  const signal = nextSignal();
  shown = wanted = null;
  choice.hidden = byId("tournament-details").hidden = true;
  write({ "tournaments-title": "Tournaments" });
  dialog.showModal();
  attemptIn(dialog, async () => {
    if (id) await showOne(id, signal);
    if (shown?.private) return;
    const { tournaments } = await api.tournaments({ limit: MOST_LISTED });
    signal.throwIfAborted();
    if (!tournaments.length) return noteIn(dialog, "No tournament has been announced.");
    const place = ({ status, kind }) => ORDER.indexOf(status) * 2 + (kind === "bot");
    tournaments.sort((one, other) => place(one) - place(other));
    choice.replaceChildren(...tournaments.map(option));
    if (tournaments.some((listed) => listed.id === id)) choice.value = id;
    choice.hidden = false;
    if (!id) await showOne(choice.value, signal);
  });
}

const option = ({ id, name, status }) => element("option", { value: id }, `${name} (${status})`);

async function showOne(asked, signal) {
  wanted = asked;
  changed();
  const tournament = await api.tournament(asked, player()?.token);
  signal.throwIfAborted();
  shown = tournament;
  const { id, name, by, kind, status, entrants = [], progress = [] } = tournament;
  write({ "tournament-terms": terms(tournament) });
  if (tournament.private) write({ "tournaments-title": name });
  byId("race-invitation").hidden = !tournament.private || status === "ended";
  byId("race-link").value = new URL(`#race=${id}`, location.href);
  byId("tournament-sign-up").hidden = !!player() || kind === "bot" || status === "ended";
  showEntrants(entrants, tournament.rounds);
  const rounds = kind === "human" ? progress : [];
  byId("rounds").replaceChildren(...rounds.map((round) => drawRound(tournament, round)));
  byId("tournament-details").hidden = false;
  const replays = status === "ended" && kind === "human";
  await showStandings({ tournament: id, by, kind }, "Standings", replays);
}

async function watchRace() {
  const before = shown;
  if (!dialog.open || document.hidden || !before?.private || before.status === "ended") return;
  const race = await api.tournament(before.id, player()?.token).catch(() => null);
  if (!race || shown !== before) return;
  const wins = ({ entrants }) => entrants.filter(({ outcome }) => outcome === "won").length;
  if (race.status === before.status && wins(race) === wins(before)) {
    showEntrants(race.entrants, race.rounds);
  } else await attemptIn(dialog, () => showOne(race.id, nextSignal()));
}

function terms({ variant, rounds, attempts, by, kind, status, final, starts_at, ends_at }) {
  const [starts, ends] = [starts_at, ends_at].map(moment);
  return sentences(
    `${count(rounds, "round")} of ${rulesOf({ variant }).title}, with`,
    `${count(attempts, "attempt")} at each. Players rank by rounds won, then`,
    `by the ${by === "time" ? "least time" : "fewest moves"}.`,
    { upcoming: `From ${starts} until ${ends}.`, running: `It ends ${ends}.` }[status],
    status === "ended" && `It ended ${ends}.`,
    status === "ended" && !final && "The standings are not final yet.",
    kind === "bot" && "It is for bots.",
  );
}

function drawRound({ id, variant, by, status }, { round, attempts_left, best }) {
  const open = ownGames().some(
    (saved) => isOpen(saved) && saved.ranked.tournament === id && saved.ranked.round === round,
  );
  const result = best !== null && (by === "time" ? exactDuration(best) : count(best, "move"));
  const detail = sentences(
    result ? `Won in ${result}.` : open && "In progress.",
    status === "ended" ? !result && "Not won." : `${count(attempts_left, "attempt")} left.`,
  );
  const enter = () => {
    dialog.close();
    changingGame((signal) => openRanked({ variant, tournament: id, round }, { signal }));
  };
  const verb = open ? "Resume" : "Play";
  const attributes = { class: "primary", "aria-label": `${verb} round ${round}` };
  const playable = status === "running" && (open || attempts_left > 0);
  return element(
    "li",
    {},
    element("span", {}, `Round ${round}`, element("small", {}, detail)),
    playable ? button(verb, enter, attributes) : "",
  );
}
