// What the browser remembers. Where localStorage is blocked or full, it lasts until a reload.

// Two services may share a host, under different path prefixes.
const PREFIX = `eightoff:${location.pathname}:`;

const unsaved = new Map();

export function recall(key, fallback = null) {
  if (unsaved.has(key)) return unsaved.get(key) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Null forgets. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Every value whose key begins with `start`. */
export function recallAll(start) {
  const keys = [...new Set([...storedKeys(), ...unsaved.keys()])];
  return keys.flatMap((key) => (key.startsWith(start) && recall(key)) || []);
}

export const survivesReload = (key) => !unsaved.has(key);

/** Use this tab's own storage, if it has any. */
export function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function storedKeys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
