// A player's moves over par, win by win.

import { element, svgElement } from "../lib/dom.js";
import { count } from "../lib/words.js";

const HEIGHT = 100;
const FEWEST_PLACES = 20;

/**
 * @param {{moves: number | null, par: number | null, signals: string[], flagged: boolean}[]} games
 *   the latest first
 * @returns {Element[]} a figure's contents, or none if no win has a par
 */
export function drawSkill(games) {
  const overs = games
    .flatMap(({ moves, par, signals, flagged }) =>
      moves && par && !signals.length && !flagged ? [moves - par] : [],
    )
    .reverse();
  if (!overs.length) return [];
  const most = Math.max(...overs);
  const bars = overs.map((over, index) => {
    // A win at par still shows.
    const height = Math.max((over / Math.max(most, 1)) * HEIGHT, 3);
    const place = { x: index + 0.15, y: HEIGHT - height, width: 0.7, height };
    return svgElement("rect", place, svgElement("title", {}, `${over} over par`));
  });
  const plot = svgElement(
    "svg",
    {
      viewBox: `0 0 ${Math.max(overs.length, FEWEST_PLACES)} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": `Moves over par: ${overs.join(", ")}`,
    },
    ...bars,
  );
  const caption =
    overs.length === 1
      ? `The last fair win was ${count(most, "move")} over par.`
      : `Moves over par in the last ${overs.length} fair wins, oldest first. ` +
        `Lower is better: the latest is ${overs.at(-1)}, and the tallest ${most}.`;
  return [plot, element("figcaption", { class: "aside" }, caption)];
}
