// How many of each racer's cards are home: in the race's dialog, and over the table while racing.

import * as api from "../api.js";
import { nameOf } from "../leaderboards/names.js";
import { changed } from "../lib/changes.js";
import { element, fillList } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { game } from "../play/game.js";
import { isOwn } from "../ranked/standing.js";
import { player } from "../saved/player.js";
import { viewed } from "../study/viewer.js";

/** @import { Entrant, Saved } from "../types.js" */

/** As often as a racer's moves are saved. */
export const WATCH_MS = 4000;

const CARDS = 52;
const MOST_RIVALS = 4;

/** @type {{id: string, status?: string, rounds?: number, entrants?: Entrant[]} | null} */
let watched = null;

/**
 * @param {Entrant[]} entrants
 * @param {number} rounds
 */
export function showEntrants(entrants, rounds) {
  fillList("entrants", leadersFirst(entrants), (/** @type {Entrant} */ entrant) => {
    const { round, outcome, home, moves } = entrant;
    const state =
      outcome === "won"
        ? `Won in ${count(moves, "move")}`
        : `${home} of ${CARDS} home${outcome === "open" ? "" : `, ${outcome}`}`;
    const detail = element("small", {}, rounds > 1 ? `Round ${round}: ${state}` : state);
    const name = element("span", {}, element("span", {}, ...nameOf(entrant.player)), detail);
    return element("li", {}, name, drawBar(entrant));
  });
}

/** Called at each change. */
export function showRivals() {
  /** @type {Saved} */
  const saved = game();
  const { tournament, round } = (isOwn(saved) && saved.ranked) || {};
  if (tournament !== watched?.id) {
    watched = tournament ? { id: tournament } : null;
    watchRivals();
  }
  const entrants = (!viewed() && watched?.entrants) || [];
  const rivals = entrants.filter((each) => each.round === round && each.player.id !== player()?.id);
  fillList("rivals", leadersFirst(rivals).slice(0, MOST_RIVALS), (/** @type {Entrant} */ rival) =>
    element("li", {}, element("bdi", {}, rival.player.name), drawBar(rival), `${rival.home}`),
  );
}

/** Called every WATCH_MS. A public tournament has no entrants to watch, so it is read once. */
export async function watchRivals() {
  const settled = watched?.status && (!watched.entrants || watched.status === "ended");
  if (!watched || settled || document.hidden) return;
  // The game is whole without them.
  const race = await api.tournament(watched.id, player()?.token).catch(() => null);
  if (!race || race.id !== watched?.id) return;
  watched = race;
  changed();
}

/** @param {Saved} saved the game on the table */
export const isLastRound = ({ ranked }) => ranked?.round === watched?.rounds;

/** @param {Entrant[]} entrants */
const leadersFirst = (entrants) =>
  entrants.toSorted(
    (one, other) => other.round - one.round || other.home - one.home || one.moves - other.moves,
  );

/** @param {Entrant} entrant */
const drawBar = ({ player: { name }, home }) =>
  element("progress", { max: CARDS, value: home, "aria-label": `Cards home for ${name}` });
