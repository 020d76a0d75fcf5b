// Whom the player follows. The server keeps a player's list, and the browser a visitor's.

import * as api from "../api.js";
import { changed } from "../lib/changes.js";
import { recall, remember } from "../lib/storage.js";
import { asPlayer, ownKey, player } from "./player.js";

/** @import { Player } from "../types.js" */

/** As many as a leaderboard can name. */
const MOST_FRIENDS = 200;

/** @type {{of: string | null, ids: string[]}} */
let fetched = { of: null, ids: [] };

/**
 * A visitor's friends, or those of a player that the server has yet to hear of.
 * @returns {string[]}
 */
const kept = () => recall(ownKey("friends")) ?? [];

/** Their ids, as of the last `loadFriends`. */
export const friends = () => (fetched.of === player()?.id ? fetched.ids : kept());

export async function loadFriends() {
  if (!player()) return;
  await sendKeptFriends();
  await asPlayer(async (/** @type {Player} */ someone) => {
    /** @type {{players: {id: string}[]}} */
    const { players } = await api.following(someone);
    fetched = { of: someone.id, ids: players.map(({ id }) => id) };
  });
}

export async function sendKeptFriends() {
  const [someone, key, ids] = [player(), ownKey("friends"), kept()];
  while (someone && ids.length) {
    try {
      await api.setFollowing(someone, ids[0], true);
    } catch (error) {
      // A friend who has since gone is dropped.
      if (!(error instanceof api.Problem) || error.passing) throw error;
      if ("status" in error && error.status === 401) return;
    }
    ids.shift();
    remember(key, ids.length ? ids : null);
  }
}

/**
 * @param {string} id
 * @param {boolean} following
 */
export async function setFriend(id, following) {
  /** @param {string[]} ids */
  const amended = (ids) => [...ids.filter((other) => other !== id), ...(following ? [id] : [])];
  if (player()) {
    await asPlayer((/** @type {Player} */ someone) => api.setFollowing(someone, id, following));
    fetched.ids = amended(fetched.ids);
  } else if (amended(kept()).length > MOST_FRIENDS) {
    throw new api.Problem(409, { detail: `You can follow at most ${MOST_FRIENDS} players.` });
  } else {
    remember(ownKey("friends"), amended(kept()));
  }
  changed();
}
