// A player's name, as every list shows it.

import { element } from "../lib/dom.js";

/** @import { Named } from "../types.js" */

const TAG_LENGTH = 4;

/**
 * Names are not unique, so each has the start of its player's id after it.
 * @param {Named} someone
 * @returns {Element[]}
 */
export function nameOf({ id, name }) {
  // <bdi> keeps a right-to-left name from reordering what is around it.
  return [element("bdi", {}, name), element("small", {}, ` #${id.slice(0, TAG_LENGTH)}`)];
}
