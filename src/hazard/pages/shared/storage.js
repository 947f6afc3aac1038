// What this device keeps. It goes in localStorage or, if that is full or blocked, in the tab's
// sessionStorage, or failing both in memory. No other site can read any of them.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {Map<string, string>} The app's shell holds it, and so it outlasts the app's pages. */
const memory = Reflect.get(parent, "hazardMemory") ?? new Map();
Object.assign(parent, { hazardMemory: memory });

/**
 * Use an area, which throws if it is full or blocked.
 * @template T
 * @param {Area} area
 * @param {(storage: Storage) => T} use
 */
export function within(area, use) {
  try {
    return use(window[area]);
  } catch {
    return null;
  }
}

/** @type {(area: Area, key: string) => string | null} */
const get = (area, key) => within(area, (storage) => storage.getItem(key));

/** @type {(area: Area, key: string, value: string) => boolean} */
const put = (area, key, value) => within(area, (storage) => storage.setItem(key, value)) !== null;

/** @param {string} key */
export const read = (key) =>
  memory.get(key) ?? get("sessionStorage", key) ?? get("localStorage", key);

/**
 * What a key's value is lost with, if it could not be kept for good.
 * @param {string} key
 */
export function lostWith(key) {
  if (memory.has(key)) return "page";
  return get("sessionStorage", key) === null ? null : "tab";
}

/**
 * A key never moves back to a longer-lived area, where it might overwrite another tab's value.
 * @param {string} key
 * @param {string} value
 */
export function write(key, value) {
  if (!lostWith(key) && put("localStorage", key, value)) return;
  if (!memory.has(key) && put("sessionStorage", key, value)) return;
  memory.set(key, value);
}

/** @param {string} key */
export function remove(key) {
  memory.delete(key);
  within("sessionStorage", (storage) => storage.removeItem(key));
  within("localStorage", (storage) => storage.removeItem(key));
}

/** Every key that `read` may find. */
export const storedKeys = () =>
  new Set([
    ...memory.keys(),
    ...(within("sessionStorage", Object.keys) ?? []),
    ...(within("localStorage", Object.keys) ?? []),
  ]);

// The first release kept its overflow in the tab's name, which the next site can read.
if (window.name.startsWith('{"hazard"')) (await import("./tab-name.js")).emptyTabName(read, write);
