/**
 * Move what the first release left in the tab's name into storage. The last site can write the
 * name too, so it replaces nothing, and never chooses the secret that tokens come from.
 * @param {(key: string) => string | null} read
 * @param {(key: string, value: string) => void} write
 */
export function emptyTabName(read, write) {
  const { name } = window;
  window.name = "";
  try {
    for (const [key, value] of Object.entries(JSON.parse(name).hazard)) {
      const isOurs = key.startsWith("hazard") && key !== "hazard:secret";
      if (isOurs && read(key) === null) write(key, `${value}`);
    }
  } catch {
    // It was not ours.
  }
}
