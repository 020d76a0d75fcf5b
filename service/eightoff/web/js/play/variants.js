// The variants, and how a game is named.

import * as api from "../api.js";
import { insist } from "../lib/retrying.js";

export const RULES = ["cells", "builds_by", "empty_column"];

let variants = [];

export async function loadVariants() {
  ({ variants } = await insist(api.variants));
  return variants;
}

/** A start's row in /variants, under any house rules. */
export const rulesOf = (start) => ({
  ...variants.find(({ name }) => name === start.variant),
  ...houseRulesOf(start),
});

/** The rules in `fields` that are not its variant's own. */
export function houseRulesOf(fields) {
  const own = variants.find(({ name }) => name === fields.variant) ?? {};
  const changes = RULES.filter((rule) => rule in fields && fields[rule] !== own[rule]);
  return Object.fromEntries(changes.map((rule) => [rule, fields[rule]]));
}

export const hasHouseRules = (start) => Object.keys(houseRulesOf(start)).length > 0;

/** The start of the game that a reply is about. */
export function startOf({ variant, deal, rules }, board) {
  return { variant, ...(deal ? { deal } : { board }), ...houseRulesOf({ variant, ...rules }) };
}

export function dealName({ start, date, ranked, puzzle }) {
  if (puzzle) return puzzle.date ? `puzzle of ${puzzle.date}` : "puzzle";
  if (ranked?.round) return `round ${ranked.round}`;
  if (date) return `daily of ${date}`;
  return start.deal ? `deal ${start.deal}` : "custom board";
}

export const gameName = (game) => `${rulesOf(game.start).title}, ${dealName(game)}`;
