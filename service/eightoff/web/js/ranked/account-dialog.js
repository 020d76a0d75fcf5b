// The Ranked play dialog: signing up, in and out, and the player's open games.

import * as api from "../api.js";
import { onChange } from "../lib/changes.js";
import { copyFrom } from "../lib/copying.js";
import { ask, attemptIn, noteIn } from "../lib/dialogs.js";
import { button, byId, element, fillList, on, write } from "../lib/dom.js";
import { remember, survivesReload } from "../lib/storage.js";
import { moment, sentences } from "../lib/words.js";
import { resume } from "../play/bringing.js";
import { playDaily, playRanked } from "../play/dealing.js";
import { game } from "../play/game.js";
import { follow } from "../play/links.js";
import { readAddress } from "../play/url.js";
import { gameName } from "../play/variants.js";
import { changeGame, savedGame } from "../saved/games.js";
import { asPlayer, keepPlayer, ownKey, player } from "../saved/player.js";
import { compareWithServer } from "./other-devices.js";
import { resign } from "./resign.js";
import { mayReplace, signInLink, signInWith } from "./sign-in.js";
import { canBeRanked, isOpen, ownGames } from "./standing.js";

const dialog = byId("account");

let saving = false;

export function setUpAccount() {
  const actions = { "share-sign-in": share, "copy-sign-in": share, "sign-out": signOut, erase };
  for (const [id, action] of Object.entries(actions)) {
    on(id, "click", () => attemptIn(dialog, action));
  }
  for (const [id, action] of Object.entries({ "name-form": saveName, "code-form": signIn })) {
    on(id, "submit", async (event) => {
      event.preventDefault();
      // Signing up is the one request that is not safe to repeat.
      if (saving) return;
      saving = true;
      await attemptIn(dialog, action).finally(() => (saving = false));
    });
  }
  const plays = {
    random: () => playRanked("random"),
    daily: () => playDaily(api.ownDate(), game().start.variant, true),
    this: () => playRanked(game().start.deal, game().start.variant, game().date ?? undefined),
  };
  for (const [name, play] of Object.entries(plays)) {
    on(`ranked-${name}`, "click", () => {
      dialog.close();
      play();
    });
  }
  onChange(() => dialog.open && draw());
}

export function showAccount() {
  byId("name").value = player()?.name ?? "";
  byId("sign-in-offer").hidden = true;
  draw();
  dialog.showModal();
  if (!player()) byId("name").focus();
  attemptIn(dialog, refresh);
}

function draw() {
  const someone = player();
  write({ "save-name": someone ? "Rename" : "Sign up" });
  byId("signed-in").hidden = !someone;
  byId("code-form").hidden = !!someone;
  byId("name").readOnly = byId("save-name").hidden = byId("erase").hidden = !!someone?.managed;
  byId("ranked-this").hidden = !canBeRanked(game().start) || isOpen(game()) || !!game().puzzle;
  const open = ownGames().filter(isOpen);
  const rows = open.map((saved) => [saved.id, gameName(saved), moment(saved.ranked.expiresAt)]);
  fillList("open-games", rows, drawOpenGame);
}

function drawOpenGame([id, name, until]) {
  const giveUp = () => attemptIn(dialog, () => resign(savedGame(id)));
  return element(
    "li",
    {},
    element("span", {}, name, element("small", {}, `Open until ${until}`)),
    button("Resume", () => resume(savedGame(id)), { "aria-label": `Resume ${name}` }),
    button("Resign", giveUp, { "aria-label": `Resign ${name}` }),
  );
}

async function refresh() {
  if (!player()) return;
  const before = player();
  const { name, managed } = await asPlayer(api.me);
  // The player may have been renamed, or signed out, while the reply was on its way.
  if (JSON.stringify(player()) !== JSON.stringify(before)) return;
  if (byId("name").value === before.name) byId("name").value = name;
  keepPlayer({ ...before, name, managed });
  await compareWithServer();
}

async function saveName() {
  const [known, name] = [player(), byId("name").value];
  if (!known && !(await mayReplace({ name }))) return;
  const saved = await (known ? asPlayer((someone) => api.rename(someone, name)) : api.signUp(name));
  keepPlayer({ ...known, ...saved });
  const lifetime = survivesReload("player")
    ? "A browser may forget you, so keep your sign-in link: it is the only way back in."
    : "This browser will store nothing, so a reload signs you out.";
  offerLink();
  noteIn(dialog, sentences("Your name is saved.", lifetime));
}

/** The player may paste the whole link, or only its token. */
async function signIn() {
  const text = byId("code").value.trim();
  const address = text.includes("token=") && readAddress(`about:blank#${text.split("#").at(-1)}`);
  await signInWith({ token: address ? (address.token ?? "") : text });
  byId("code-form").reset();
  byId("name").value = player().name;
  noteIn(dialog, "You are signed in.");
  await follow(address || readAddress("about:blank"));
}

function offerLink() {
  byId("sign-in-offer").hidden = false;
  byId("sign-in-link").value = signInLink();
}

async function share() {
  offerLink();
  noteIn(dialog, await copyFrom(byId("sign-in-link")));
}

async function signOut() {
  const text = sentences(
    "To sign in again you will need your sign-in link, or the site that signed you in.",
    ownGames().some(isOpen) && "Your open ranked games will go on towards their expiry.",
    ownGames().some(({ ranked }) => ranked?.outcome === "sending") && "A win is yet to be sent.",
  );
  if (await ask("Sign out?", text, { "": "Stay signed in", out: "Sign me out" })) {
    leave("You are signed out.");
  }
}

async function erase() {
  const text = "Your name, scores and records are removed from the server. This cannot be undone.";
  if (!(await ask("Erase your account?", text, { "": "Keep it", erase: "Erase it" }))) return;
  await asPlayer(api.erase);
  for (const name of ["helped", "friends"]) remember(ownKey(name), null);
  for (const saved of ownGames()) if (saved.ranked) changeGame(saved, { ranked: null });
  leave("Your account is erased.");
}

function leave(text) {
  keepPlayer(null);
  byId("name").value = byId("sign-in-link").value = "";
  byId("sign-in-offer").hidden = true;
  byId("name").focus();
  noteIn(dialog, text);
}
