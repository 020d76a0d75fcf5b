// Cards in flight. A card is put in its new place at once and only seems to travel, so play never
// waits for an animation.

const FLIGHT_MS = 230;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Fly a card from the rectangle `from`, after `delay` ms. A higher `layer` passes over a lower. */
export function fly(card, from, { delay = 0, layer = 0 } = {}) {
  if (reducedMotion.matches) return;
  for (const flight of card.getAnimations()) flight.cancel();
  const to = card.getBoundingClientRect();
  const aloft = { zIndex: 200 + layer, pointerEvents: "none" };
  card.animate(
    [
      { ...aloft, transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)` },
      { ...aloft, transform: "none" },
    ],
    { duration: FLIGHT_MS, delay, easing: "cubic-bezier(0.3, 0, 0.2, 1)", fill: "backwards" },
  );
}

/** Hold a card away from its place, as a drag does. */
export function hold(card, x, y) {
  card.classList.add("held");
  card.style.translate = `${x}px ${y}px`;
}

export function letGo(card) {
  card.classList.remove("held");
  card.style.translate = "";
}

/** Send a card back to its place, if it is still being held. */
export function putBack(card) {
  if (!card.classList.contains("held")) return;
  const from = card.getBoundingClientRect();
  letGo(card);
  fly(card, from);
}
