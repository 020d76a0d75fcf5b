// The Leaderboards dialog: choosing one.

import * as api from "../api.js";
import { onChange } from "../lib/changes.js";
import { noteIn } from "../lib/dialogs.js";
import { byId, on } from "../lib/dom.js";
import { game } from "../play/game.js";
import { rulesOf } from "../play/variants.js";
import { canBeRanked } from "../ranked/standing.js";
import { friends } from "../saved/friends.js";
import { player } from "../saved/player.js";
import { standingsIn } from "./standings.js";
import { showTournaments } from "./tournaments-dialog.js";

const DAY_MS = 86_400_000;

const dialog = byId("leaderboards");
const choice = byId("leaderboard");
const day = byId("leaderboard-date");
const who = byId("leaderboard-who");

let showStandings = null;

export function setUpLeaderboard() {
  showStandings = standingsIn(dialog);
  on("leaderboards", "change", load);
  on("leaderboard-earlier", "click", () => turnPage(-1));
  on("leaderboard-later", "click", () => turnPage(+1));
  // Whom the player follows may have changed.
  on("profile", "close", () => dialog.open && load());
  onChange(() => (byId("leaderboard-friends").disabled = isAlone()));
}

const isAlone = () => !player() && !friends().length;

export function showLeaderboard() {
  const { start, date, ranked, puzzle } = game();
  if (ranked?.tournament) return showTournaments(ranked.tournament);
  const numbered = canBeRanked(start) && !puzzle;
  for (const option of choice.options) option.disabled = !numbered && /^deal/.test(option.value);
  choice.value = date ? "daily moves" : numbered ? "deal moves" : "all wins";
  if (puzzle) choice.value = "all puzzles";
  day.value = date ?? lastDate();
  dialog.showModal();
  load();
}

function load() {
  const { start } = game();
  const [scope, by] = choice.value.split(" ");
  day.max = lastDate();
  const date = [day.value || day.max, day.max].sort()[0];
  if (isAlone() && who.value === "friends") who.value = "people";
  const [which, caption] = {
    deal: [{ deal: start.deal }, `deal ${start.deal}`],
    daily: [{ deal: "daily", date }, `the daily of ${date}`],
    day: [{ period: "day", date }, date],
    week: [{ period: "week", date }, `the week from Monday ${mondayOf(date)}`],
    month: [{ period: "month", date }, inMonth(date)],
    all: [{}, "all time"],
  }[scope];
  byId("leaderboard-fair").parentElement.hidden = by === "puzzles";
  byId("leaderboard-dates").hidden = !which.date;
  byId("leaderboard-later").setAttribute("aria-disabled", date >= day.max);
  const request = {
    variant: start.variant,
    by,
    ...which,
    fair: by === "puzzles" ? null : byId("leaderboard-fair").checked,
    kind: who.value === "bots" ? "bot" : "human",
    ...(who.value === "friends" && (player() ? { following: true } : { players: `${friends()}` })),
  };
  showStandings(request, `${rulesOf(start).title}, ${caption}`).then(() => {
    if (who.value !== "friends" || friends().length) return;
    noteIn(dialog, "You follow no one yet. Press the star beside a name on any leaderboard.");
  });
}

function turnPage(direction) {
  const [scope] = choice.value.split(" ");
  const date = new Date(day.value || lastDate());
  if (scope === "month") date.setUTCMonth(date.getUTCMonth() + direction, 1);
  else date.setUTCDate(date.getUTCDate() + direction * (scope === "week" ? 7 : 1));
  day.value = [asText(date), lastDate()].sort()[0];
  load();
}

const lastDate = () => (choice.value.startsWith("daily") ? api.ownDate() : api.today());

const asText = (time) => new Date(time).toISOString().slice(0, 10);

const mondayOf = (date) =>
  asText(Date.parse(date) - ((new Date(date).getUTCDay() + 6) % 7) * DAY_MS);

const inMonth = (date) =>
  new Date(date).toLocaleDateString("en", { month: "long", year: "numeric", timeZone: "UTC" });
