import { byId, el } from "../shared/dom.js";
import { visitedTables } from "../shared/keys.js";

const SHOWN = 4;
const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" }).format;

/** List the tables that this device was last at. */
export function showVisited() {
  const items = visitedTables()
    .slice(0, SHOWN)
    .map(({ id, title, seats, visited }) => {
      const names = Object.keys(seats).join(", ") || "Watching";
      const detail = el("span", { class: "hint" }, el("bdi", {}, names), ` · ${when(visited)}`);
      const href = `/t/${encodeURIComponent(id)}`;
      return el("li", {}, el("a", { href }, el("b", {}, title || "A table"), detail));
    });
  byId("visited-list").replaceChildren(...items);
  byId("visited").hidden = !items.length;
}
