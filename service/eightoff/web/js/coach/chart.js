// A review's plot of the moves lost so far, over the game.

import { element, svgElement } from "../lib/dom.js";

const HEIGHT = 100;

/** `choose(index)` hears of a click on a move. The viewer sets `--at` to the position shown. */
export function drawChart({ moves, losing_move, summary }, choose) {
  let total = 0;
  const totals = moves.map(({ at_least }) => (total += at_least ?? 0));
  const y = (lost) => HEIGHT - (lost / Math.max(total, 1)) * HEIGHT * 0.9;
  const end = losing_move ?? moves.length;
  const steps = totals.slice(0, end).map((lost, index) => `V${y(lost)}H${index + 1}`);
  const line = `M0 ${HEIGHT}${steps.join("")}`;
  const amount = summary.wasted ?? (total ? `at least ${total}` : "none pinned on one move");
  const unplaced = summary.unjudged
    ? ` The plot leaves out ${summary.unjudged}, which no one move explains.`
    : "";
  const loss = losing_move === null ? "" : ` The game was lost at move ${losing_move + 1}.`;
  const caption = `Moves wasted over the game: ${amount}.${unplaced}${loss}`;
  const plot = svgElement(
    "svg",
    { viewBox: `0 0 ${moves.length} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": true },
    svgElement("rect", { class: "lost", x: end, width: moves.length - end, height: HEIGHT }),
    svgElement("path", { class: "area", d: `${line}V${HEIGHT}z` }),
    svgElement("path", { class: "line", d: line }),
  );
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    choose(Math.floor(((clientX - left) / width) * moves.length));
  });
  const frame = element("div", { class: "plot" }, plot);
  return element("figure", { id: "chart" }, frame, element("figcaption", {}, caption));
}
