// The offer of the lesson, which stands until the lesson has been done or waved away.
import { byId } from "../shared/dom.js";
import { read, write } from "../shared/storage.js";

const KEY = "hazard-lesson";

export const stopOffering = () => write(KEY, "over");

export function showOffer() {
  const isOver = Boolean(read(KEY));
  byId("newcomer").hidden = isOver;
  byId("quick").classList.toggle("primary", isOver);
}

/** The rules that an address such as `?lesson=tavern&set=box_fee=0` asks to be taught, if any. */
export function askedLesson() {
  const query = new URLSearchParams(location.search);
  if (!query.has("lesson")) return null;
  history.replaceState(null, "", location.pathname); // Or Back would start it again.
  const set = Object.fromEntries(query.getAll("set").map((each) => each.split(/=(.*)/)));
  return { rules: query.get("lesson") || undefined, set };
}
