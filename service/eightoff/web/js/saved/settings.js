// The player's preferences.

import { changed } from "../lib/changes.js";
import { recall, remember } from "../lib/storage.js";

const DEFAULTS = {
  auto: true,
  tapToMove: true,
  ranked: true,
  variant: "eight-off",
  difficulty: "",
};

export const settings = () => ({ ...DEFAULTS, ...recall("settings") });

/** Whether safe cards go home by themselves in a game. In a puzzle they always do. */
export const autoIn = ({ puzzle }) => !!puzzle || settings().auto;

export function changeSettings(changes) {
  remember("settings", { ...settings(), ...changes });
  changed();
}
