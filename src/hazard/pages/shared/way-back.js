// A page that was opened from a table leads back to it, since the installed app has no Back button.
import { address } from "./api.js";
import { byId } from "./dom.js";

const table = new URLSearchParams(location.search).get("table");
if (table) {
  byId("back").setAttribute("href", address(`/t/${encodeURIComponent(table)}`));
  byId("back").textContent = "Back to the game";
}
