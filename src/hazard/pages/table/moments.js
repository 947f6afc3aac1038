/** @import { Session } from "./session.js" */
/** @import { Changed } from "../shared/replies.js" */
import { byId } from "../shared/dom.js";
import { read, write } from "../shared/storage.js";
import { speak } from "./calls.js";

const READING_MS = 6000;
export const isLoud = () => read("hazard-sounds") !== "off";

/** @param {Changed} change which may be worth a shout */
export function cheerFor({ events, state }) {
  const last = events.some(({ kind }) => kind === "round-ended") && state.last_round;
  if (!last) return "";
  const broke = state.seats.find(({ name, bot, worth }) => bot && !worth && last.results[name]);
  if (broke) return `${broke.name} is broke!`;
  if (last.won && state.wins > 2) return `${state.wins} wins running!`;
  return events.some((each) => each.kind === "thrown" && each.result === "nick") ? "A nick!" : "";
}

/**
 * The switch for sounds, a shout at a great throw, and each word explained once as it arises.
 * @param {Session} session
 */
export function mountMoments(session) {
  const [sound, cheer, lesson] = ["sound", "cheer", "lesson"].map(byId);
  let readBy = 0;
  sound.ariaChecked = `${isLoud()}`;
  sound.onclick = () => {
    write("hazard-sounds", isLoud() ? "off" : "on");
    sound.ariaChecked = `${isLoud()}`;
  };
  session.on("shown", (/** @type {Changed} */ change) => {
    if (cheerFor(change)) {
      cheer.textContent = cheerFor(change);
      cheer.animate({ opacity: [0, 1, 1, 1, 1, 0], scale: [0.5, 1.1, 1, 1, 1, 1] }, 1800);
    }
    if (Date.now() > readBy) lesson.textContent = "";
    for (const [topic, words] of Object.entries(change.lessons)) {
      const busy = Date.now() < readBy && !session.tokens.has(change.state.caster ?? "");
      if (busy || read(`hazard-learnt:${topic}`)) continue;
      write(`hazard-learnt:${topic}`, "yes");
      lesson.textContent = words;
      readBy = Date.now() + READING_MS;
      speak(words);
    }
  });
}
