// A leaderboard's table, a page at a time.

import * as api from "../api.js";
import { attemptIn, noteIn } from "../lib/dialogs.js";
import { button, element } from "../lib/dom.js";
import { latestOnly } from "../lib/tasks.js";
import { capitalized, count, exactDuration } from "../lib/words.js";
import { friends, loadFriends, setFriend } from "../saved/friends.js";
import { player } from "../saved/player.js";
import { watchButton } from "../study/replay.js";
import { nameOf } from "./names.js";
import { showProfile } from "./profile-dialog.js";

const UNITS = { wins: "Deals won", streak: "Best streak", day_streak: "Days", puzzles: "Rating" };

/** Fill a dialog's `.standings`. Gives `show(request, caption)`, where `request` has its `by`. */
export function standingsIn(dialog) {
  const nextSignal = latestOnly();
  const [caption, head, body] = ["caption", "thead", "tbody"].map((tag) => element(tag));
  let request = null;
  let cursor = null;
  const more = button("More", () => load({ cursor }));
  const findMe = button("Find me", () => load({ around: player().id }));
  const buttons = element("div", { class: "buttons" }, more, findMe);
  dialog.querySelector(".standings").append(element("table", {}, caption, head, body), buttons);

  const token = () => request.following && player()?.token;

  function load(paging = {}) {
    const signal = nextSignal();
    if (!paging.cursor) body.replaceChildren();
    if (!paging.cursor) more.hidden = findMe.hidden = true;
    return attemptIn(dialog, async () => {
      // A slow reply must not land on a leaderboard that was chosen after it.
      const asking = loadFriends().then(() => api.leaderboard({ ...request, ...paging }, token()));
      const { entries, total, next_cursor } = await asking.finally(() => signal.throwIfAborted());
      cursor = next_cursor;
      body.append(...entries.map((entry) => row(dialog, entry, request)));
      if (paging.around) show(body.querySelector(".mine"));
      more.hidden = !cursor;
      findMe.hidden = !cursor || !player() || request.kind === "bot";
      if (paging.around && !entries.length) noteIn(dialog, "You are not on this leaderboard yet.");
      else if (total) noteIn(dialog, `${count(total, "player")} in all.`);
      else noteIn(dialog, "No one is on this leaderboard yet.");
    });
  }

  return (asked, title, replays = !!asked.deal) => {
    request = asked;
    caption.textContent = title;
    const unit = UNITS[asked.by] ?? capitalized(asked.by);
    const titles = ["Rank", "Player", ...(asked.tournament ? ["Rounds won"] : []), unit];
    if (replays) titles.push("Replay");
    head.replaceChildren(element("tr", {}, ...titles.map((text) => element("th", {}, text))));
    return load();
  };
}

function show(row) {
  row?.querySelector("button").focus({ preventScroll: true });
  row?.scrollIntoView({ block: "center" });
}

function row(dialog, { rank, player: someone, value, wins, score_id, score_ids }, { by, kind }) {
  const mine = someone.id === player()?.id;
  const name = [...nameOf(someone), mine ? " (you)" : ""];
  const watch = (id, index, { length }) =>
    length > 1
      ? watchButton(dialog, id, `win ${index + 1} of ${someone.name}`, `Watch ${index + 1}`)
      : watchButton(dialog, id, `the win of ${someone.name}`);
  const cells = [
    rank,
    element(
      "div",
      {},
      button(name, () => showProfile(someone), { class: "link" }),
      mine || kind === "bot" ? "" : followButton(dialog, someone),
    ),
    wins,
    by === "time" ? exactDuration(value) : value,
    (score_id ? [score_id] : score_ids)?.map(watch),
  ];
  const shown = cells.filter((cell) => cell !== undefined);
  const drawn = shown.map((cell) => element("td", {}, ...[cell].flat()));
  return element("tr", mine ? { class: "mine" } : {}, ...drawn);
}

function followButton(dialog, { id, name }) {
  const toggle = () => attemptIn(dialog, () => setFriend(id, !friends().includes(id)).then(draw));
  const star = button([], toggle, { class: "follow", "aria-label": `Follow ${name}` });
  const draw = () => {
    star.setAttribute("aria-pressed", friends().includes(id));
    star.title = friends().includes(id) ? "Following" : "Follow";
  };
  draw();
  return star;
}
