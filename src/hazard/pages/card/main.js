// Python makes the card. The page fetches it because the app has no server to send it ready made.
import { api } from "../shared/api.js";
import { byId, sentence } from "../shared/dom.js";
import "../shared/way-back.js";

byId("print").addEventListener("click", () => print());
try {
  const { title, html } = await api("GET", `/api/card${location.search}`);
  document.title = title;
  byId("card").innerHTML = html;
  byId("print").hidden = false;
} catch (error) {
  byId("fault").textContent = sentence(error);
}
