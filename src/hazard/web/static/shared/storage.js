// Where storage is blocked or full, the tab's name stands in: it outlives a reload and the step
// from the front page to the table, and browsers clear it on the way to another site.
/** @returns {Record<string, string>} */
export function spare() {
  try {
    return { ...JSON.parse(window.name).hazard };
  } catch {
    return {};
  }
}

/** @param {string} key */
export function read(key) {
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
export function write(key, value) {
  try {
    if (!(key in spare())) return localStorage.setItem(key, value);
  } catch {
    // Fall through to the spare.
  }
  window.name = JSON.stringify({ hazard: { ...spare(), [key]: value } });
}
