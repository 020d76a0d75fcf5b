// The calendar of dailies, by the player's own date.

import * as api from "../api.js";
import { attemptIn, noteIn } from "../lib/dialogs.js";
import { button, element, on, write } from "../lib/dom.js";
import { part } from "../lib/parts.js";
import { latestOnly } from "../lib/tasks.js";
import { count } from "../lib/words.js";
import { playDaily, rulesInPlay } from "../play/dealing.js";
import { rulesOf } from "../play/variants.js";
import { ownGames } from "../ranked/standing.js";
import { asPlayer, player } from "../saved/player.js";

/** @import { Player, Saved } from "../types.js" */

/** @typedef {"won" | "won_late" | "tried"} Result */

const WEEK = 7;
const RESULTS = { won: "won", won_late: "made up", tried: "tried" };
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -WEEK, ArrowDown: WEEK };

const dialog = part("calendar", HTMLDialogElement);
const grid = part("days", HTMLDivElement);
const nextSignal = latestOnly();

/** Such as `2026-12`. */
let month = "";

export function setUpCalendar() {
  on("month-earlier", "click", () => turnTo(shifted(-1)));
  on("month-later", "click", () => month < thisMonth() && turnTo(shifted(+1)));
  grid.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const days = [...grid.querySelectorAll("button")];
    days[days.findIndex((day) => day === event.target) + STEPS[event.key]]?.focus();
  });
}

export function showCalendar() {
  dialog.showModal();
  write({ "day-streak": "" });
  turnTo(thisMonth());
  /** @type {HTMLElement | null} */ (grid.querySelector("[aria-current]"))?.focus();
}

const thisMonth = () => api.ownDate().slice(0, 7);

/** @param {number} months */
function shifted(months) {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, 7);
}

/** @param {string} chosen */
function turnTo(chosen) {
  month = chosen;
  const signal = nextSignal();
  const { variant } = rulesInPlay();
  write({
    "calendar-title": `${rulesOf({ variant }).title} dailies`,
    month: inWords(`${month}-01`, { month: "long", year: "numeric" }),
  });
  part("month-later", HTMLButtonElement).ariaDisabled = `${month >= thisMonth()}`;
  drawMonth(variant);
  /** @type {Saved[]} */
  const here = ownGames().filter((/** @type {Saved} */ { start }) => start.variant === variant);
  for (const { date, begun } of here) if (begun) markDay(date, "tried");
  // The server has the last word on a player's wins, since only ranked ones make a streak.
  if (player()) return attemptIn(dialog, () => showResults(variant, signal));
  for (const { date, won, begun } of here) if (won && begun) markDay(date, "won");
  noteIn(dialog, "To keep a day streak, sign up under Ranked play.");
}

/**
 * @param {string} variant
 * @param {AbortSignal} signal
 */
async function showResults(variant, signal) {
  const [{ days }, { day_streak, best_day_streak }] = await asPlayer(
    (/** @type {Player} */ { id, token }) =>
      Promise.all([api.dailies({ variant, month }, token), api.records(id, variant)]),
  );
  signal.throwIfAborted();
  for (const { date, result } of days) if (result) markDay(date, result);
  const best = best_day_streak > day_streak ? `Your best is ${best_day_streak}.` : "";
  write({ "day-streak": `Day streak: ${count(day_streak, "day")}. ${best}` });
}

/** @param {string} variant */
function drawMonth(variant) {
  const today = api.ownDate();
  const length = new Date(Date.parse(`${shifted(+1)}-01`) - 1).getUTCDate();
  const days = Array.from({ length }, (_, index) => {
    const date = `${month}-${`${index + 1}`.padStart(2, "0")}`;
    const play = () => {
      dialog.close();
      playDaily(date, variant);
    };
    const day = button(`${index + 1}`, play, { "data-date": date, "aria-label": nameOf(date) });
    day.disabled = date > today;
    if (date === today) day.ariaCurrent = "date";
    return day;
  });
  // Weeks start on Monday, as the leaderboards' do.
  days[0].style.gridColumnStart = `${new Date(`${month}-01`).getUTCDay() || WEEK}`;
  const names = [..."MTWTFSS"].map((letter) => element("small", { "aria-hidden": true }, letter));
  grid.replaceChildren(...names, ...days);
}

/**
 * @param {string | null} date
 * @param {Result} result
 */
function markDay(date, result) {
  const day = date && grid.querySelector(`[data-date="${date}"]`);
  if (!day) return;
  day.className = result;
  day.ariaLabel = `${nameOf(date)}, ${RESULTS[result]}`;
}

/** @param {string} date */
const nameOf = (date) => inWords(date, { day: "numeric", month: "long" });

/**
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} format
 */
const inWords = (date, format) =>
  new Date(date).toLocaleDateString("en-GB", { ...format, timeZone: "UTC" });
