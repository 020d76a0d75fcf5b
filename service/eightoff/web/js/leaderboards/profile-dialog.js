// A player: their records, achievements and games, and whether they are followed.

import * as api from "../api.js";
import { showReview } from "../coach/review.js";
import { attemptIn, noteIn } from "../lib/dialogs.js";
import { button, byId, element, on, write } from "../lib/dom.js";
import { latestOnly } from "../lib/tasks.js";
import { ACHIEVEMENTS, capitalized, count, duration, exactDuration, moment } from "../lib/words.js";
import { resume } from "../play/bringing.js";
import { game } from "../play/game.js";
import { gameName, rulesOf } from "../play/variants.js";
import { keepHeld } from "../ranked/other-devices.js";
import { friends, loadFriends, setFriend } from "../saved/friends.js";
import { asPlayer, player } from "../saved/player.js";
import { watchButton } from "../study/replay.js";
import { nameOf } from "./names.js";
import { drawSkill } from "./skill-plot.js";

const dialog = byId("profile");
const nextSignal = latestOnly();

let shownId = null;
let cursor = null;
let listed = [];

export function setUpProfile() {
  on("follow", "click", () => attemptIn(dialog, toggleFollowing));
  on("history-more", "click", () => attemptIn(dialog, () => showGames(nextSignal())));
}

export function showProfile(someone) {
  const signal = nextSignal();
  [shownId, cursor, listed] = [someone.id, null, []];
  byId("profile-title").replaceChildren(...nameOf(someone));
  for (const id of ["records", "skill", "achievements", "history"]) byId(id).replaceChildren();
  byId("follow").hidden = byId("history-more").hidden = true;
  dialog.showModal();
  attemptIn(dialog, () => Promise.all([showRecords(signal), showGames(signal)]));
}

async function toggleFollowing() {
  const following = friends().includes(shownId);
  await setFriend(shownId, !following);
  write({ follow: following ? "Follow" : "Unfollow" });
  noteIn(dialog, following ? "" : "They are now on your Friends leaderboards.");
}

async function showRecords(signal) {
  const { title, name: variant } = rulesOf(game().start);
  write({ "records-title": `Records in ${title}` });
  const [records] = await Promise.all([api.records(shownId, variant), loadFriends()]);
  signal.throwIfAborted();
  write({ follow: friends().includes(shownId) ? "Unfollow" : "Follow" });
  byId("follow").hidden = shownId === player()?.id || records.kind === "bot";
  const figures = {
    "Games finished": records.games,
    "Different deals won": records.wins,
    "Wins in a row": records.streak,
    "Most in a row": records.best_streak,
    "Best time": records.best_time_ms === null ? "–" : exactDuration(records.best_time_ms),
    "Fewest moves": records.fewest_moves ?? "–",
    "Fair wins": records.games_won,
    "Mean moves": records.mean_moves?.toFixed(1) ?? "–",
    "Mean over par": records.mean_over_par?.toFixed(1) ?? "–",
    "Mean time": records.mean_time_ms === null ? "–" : duration(records.mean_time_ms),
    "Day streak / best": `${records.day_streak} / ${records.best_day_streak}`,
    "Puzzle rating": records.puzzle_rating ?? "–",
  };
  byId("records").replaceChildren(...Object.entries(figures).map(figure));
  byId("achievements").replaceChildren(
    ...Object.entries(ACHIEVEMENTS).map(([name, text]) =>
      achievement(text, records.achievements.includes(name)),
    ),
  );
}

async function showGames(signal) {
  const { games, next_cursor } = await api.games(shownId, { cursor }, player()?.token);
  signal.throwIfAborted();
  cursor = next_cursor;
  listed.push(...games.filter(({ variant, round }) => !round && variant === game().start.variant));
  byId("skill").replaceChildren(...drawSkill(listed));
  byId("history").append(...games.map(pastGame));
  if (!byId("history").children.length) byId("history").append(element("li", {}, "None yet."));
  byId("history-more").hidden = !cursor;
}

function pastGame({ variant, deal, date, round, outcome, moves, time_ms, score_id, ...more }) {
  const name = gameName({ start: { variant, deal }, date, ranked: { round } });
  const time = time_ms === null ? "" : ` and ${exactDuration(time_ms)}`;
  const result = moves ? `Won in ${count(moves, "move")}${time}` : capitalized(outcome);
  const signals = more.signals.map((signal) => signal.replace("_", " "));
  const notes = [more.flagged && "too fast to count", more.pending && "being checked"];
  const parts = [result, ...signals, ...notes, moment(more.started_at)];
  const detail = parts.filter(Boolean).join(" · ");
  const lost = shownId === player()?.id && ["resigned", "expired"].includes(outcome);
  const review = () => attemptIn(dialog, () => reviewLost(more.id));
  return element(
    "li",
    {},
    element("span", {}, name, element("small", {}, detail)),
    score_id && deal ? watchButton(dialog, score_id, name) : "",
    lost ? button("Review", review, { class: "link", "aria-label": `Review ${name}` }) : "",
  );
}

async function reviewLost(id) {
  const held = await asPlayer((someone) => api.heldGame(someone, id));
  await resume(keepHeld(player(), held));
  await showReview();
}

function figure([label, value]) {
  return element("div", {}, element("dt", {}, label), element("dd", {}, value));
}

function achievement(text, earned) {
  const state = element("span", { class: "aside" }, earned ? "Earned" : "Not yet");
  return element("li", earned ? { class: "earned" } : {}, text, state);
}
