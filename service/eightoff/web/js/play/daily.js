// Which deal is the daily.

import * as api from "../api.js";
import { hasHouseRules } from "./variants.js";

const dailies = new Map();

/** `date`, if `start` is that day's daily, or else null. */
export async function dailyDateOf(start, date = api.ownDate()) {
  if (!start.deal || hasHouseRules(start)) return null;
  const key = `${start.variant} ${date}`;
  if (!dailies.has(key)) {
    dailies.set(key, (await api.position({ variant: start.variant, deal: "daily", date })).deal);
  }
  return dailies.get(key) === start.deal ? date : null;
}
