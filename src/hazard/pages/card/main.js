// Python makes the card. The page fetches it because the app has no server to send it ready made.
import { address, api } from "../shared/api.js";
import { byId, sentence } from "../shared/dom.js";
import "../shared/way-back.js";

byId("print").addEventListener("click", () => print());
try {
  const { title, html } = await api("GET", `/api/card${location.search}`);
  document.title = title;
  byId("card").innerHTML = html;
  const query = new URLSearchParams(location.search);
  query.set("lesson", query.get("rules") ?? "");
  byId("learn").setAttribute("href", address(`/?${query}`));
  byId("learn").hidden = byId("print").hidden = false;
} catch (error) {
  byId("fault").textContent = sentence(error);
}
