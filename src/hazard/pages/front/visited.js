/** @import { TableReply } from "../shared/replies.js" */
import { address, api } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { saveKeys, summaryOf, visitedTables } from "../shared/keys.js";

const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" }).format;

/** A table where nobody ever got a seat is not worth going back to. */
const tables = () =>
  visitedTables().filter(({ title, seats }) => title || Object.keys(seats).length);

function draw() {
  const items = tables().map(({ id, title, seats, players, finished, visited }) => {
    const names = (players.length ? players : Object.keys(seats)).flatMap((name, at) => [
      at ? ", " : "",
      el("bdi", {}, name),
    ]);
    const status = `${when(visited)} · ${finished ? "Finished" : "In play"}`;
    const lines = [el("span", { class: "hint" }, names), el("span", { class: "hint" }, status)];
    const href = address(`/t/${encodeURIComponent(id)}`);
    return el("li", {}, el("a", { href }, el("b", {}, title || "A table"), lines));
  });
  byId("visited-list").replaceChildren(...items);
  byId("visited").hidden = !items.length;
}

/** List this device's tables, and then find out what has become of the unfinished ones. */
export async function showVisited() {
  draw();
  for (const { id, finished, visited, title, players } of tables()) {
    if (finished) continue;
    /** @type {TableReply | null} */
    const table = await api("GET", `/api/tables/${encodeURIComponent(id)}`).catch(() => null);
    const summary = table && summaryOf(table.about, table);
    if (!summary || JSON.stringify(summary) === JSON.stringify({ title, players, finished }))
      continue;
    saveKeys(id, { ...summary, visited });
    draw();
  }
}
