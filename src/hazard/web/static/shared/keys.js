/**
 * What this device holds for one table.
 * @typedef {object} Keys
 * @property {string | null} host The host's token.
 * @property {Record<string, string>} seats Each seat's token, by its player's name.
 * @property {string} title
 * @property {number} visited Milliseconds since 1970.
 */

const PREFIX = "hazard:";
const NAME = `${PREFIX}name`;

// Where storage is blocked or full, the tab's name stands in: it outlives a reload and the step
// from the front page to the table, and browsers clear it on the way to another site.
/** @returns {Record<string, string>} */
function spare() {
  try {
    return { ...JSON.parse(window.name).hazard };
  } catch {
    return {};
  }
}

/** @param {string} key */
function read(key) {
  try {
    return spare()[key] ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function write(key, value) {
  try {
    if (!(key in spare())) return localStorage.setItem(key, value);
  } catch {
    // Fall through to the spare.
  }
  window.name = JSON.stringify({ hazard: { ...spare(), [key]: value } });
}

/**
 * This device's keys to a table; empty ones if it has not been there.
 * @param {string} id
 * @returns {Keys}
 */
export function loadKeys(id) {
  let saved;
  try {
    saved = JSON.parse(read(PREFIX + id) ?? "null");
  } catch {
    saved = null;
  }
  return {
    host: saved?.host ?? null,
    // No prototype, as a player may be called "constructor".
    seats: Object.assign(Object.create(null), saved?.seats),
    title: saved?.title ?? "",
    visited: saved?.visited ?? 0,
  };
}

/**
 * Keep a table's keys, and note the visit. Anything not given stays as it was.
 * @param {string} id
 * @param {Partial<Keys>} keys
 */
export function saveKeys(id, keys) {
  write(PREFIX + id, JSON.stringify({ ...loadKeys(id), ...keys, visited: Date.now() }));
}

/** The tables that this device has been at, latest first. */
export function visitedTables() {
  const keys = new Set(Object.keys(spare()));
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // The spare is all there is.
  }
  return [...keys]
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .map((id) => ({ id, ...loadKeys(id) }))
    .filter((table) => table.visited > 0)
    .sort((a, b) => b.visited - a.visited);
}

/** The last name typed on this device. */
export function loadName() {
  return read(NAME) ?? "";
}

/** @param {string} name */
export function saveName(name) {
  write(NAME, name);
}
