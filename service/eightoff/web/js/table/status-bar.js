// The heading, the figures, whether the game counts, and which tools can be used.

import { byId, element, fillList, write } from "../lib/dom.js";
import { warn } from "../lib/messages.js";
import { capitalized, duration, sentences } from "../lib/words.js";
import { whyNoPar } from "../play/bringing.js";
import { timeOf } from "../play/clock.js";
import { game } from "../play/game.js";
import { canRedo, canUndo } from "../play/moves.js";
import { pictureOf } from "../play/picture.js";
import { factsOf } from "../play/positions.js";
import { hasHouseRules, rulesOf } from "../play/variants.js";
import { puzzleBadges } from "../puzzles/goal.js";
import { isOpen, isOwn, standingOf } from "../ranked/standing.js";
import { historyOf } from "../saved/games.js";
import { wasHelped } from "../saved/help.js";
import { viewed } from "../study/viewer.js";

/** The id of the game on the table, if it counted when it was last drawn. */
let counting = null;

export function showStatus() {
  const shown = viewed() ?? game();
  const { start } = shown;
  const { title } = rulesOf(start);
  const picture = pictureOf(shown);
  const which = shown.puzzle ? "puzzle" : start.deal && `#${start.deal}`;
  document.title = sentences(title, which);
  write({
    title,
    deal: start.deal ?? "Custom",
    moves: picture?.moves ?? shown.position,
    par: factsOf(start)?.par ?? "–",
    time: duration(shown.ms ?? timeOf(game())),
    ...(picture?.position && { "run-limit": picture.position.max_run }),
  });
  byId("par").title = whyNoPar(start);
  fillList("badges", badges(shown), ([label, kind]) => element("span", { class: kind }, label));
  showStanding(game());
  // Not `disabled`, which would drop focus.
  byId("undo").setAttribute("aria-disabled", !canUndo(game()));
  byId("redo").setAttribute("aria-disabled", !canRedo(game()));
}

function badges(shown) {
  const { start, date } = shown;
  const { difficulty, winnable } = factsOf(start) ?? {};
  const { label, counts } = viewed() ?? standingOf(shown);
  if (shown.puzzle) return [label, ...puzzleBadges(shown)].map((text) => [text, ""]);
  const labels = [
    !viewed() && wasHelped(shown) && "With help",
    shown.ranked?.round && `Round ${shown.ranked.round}`,
    date && `Daily ${date}`,
    hasHouseRules(start) && "House rules",
    difficulty && capitalized(difficulty),
    winnable === false && "Unwinnable",
  ];
  return [[label, counts ? "ranked" : ""], ...labels.filter(Boolean).map((text) => [text, ""])];
}

const hasOtherLine = (saved) =>
  saved.aside && !saved.won && `${historyOf(saved.aside)}` !== `${historyOf(saved)}`;

function showStanding(saved) {
  const { text, counts } = standingOf(saved);
  const noPar = !saved.puzzle && whyNoPar(saved.start);
  write({ standing: sentences(saved.won && counts ? "" : text, noPar) });
  byId("resign").hidden = !(isOpen(saved) && isOwn(saved));
  byId("other-line").hidden = !!viewed() || !hasOtherLine(saved);
  // It may have expired, or ended in another tab. Signing out gives its own reason.
  if (counting === saved.id && !counts && !saved.won && isOwn(saved)) warn(text);
  counting = counts ? saved.id : null;
}
