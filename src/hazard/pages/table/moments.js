/** @import { Session } from "./session.js" */
/** @import { Changed, State } from "../shared/replies.js" */
import { byId } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { read, write } from "../shared/storage.js";
import { speak } from "./calls.js";

const READING_MS = 4000;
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

/** @type {(a: State, b: State) => boolean} */
const samePosition = (a, b) => a.round === b.round && a.main === b.main && a.chance === b.chance;

/**
 * A challenge's hint or, before the first bet, what the game is about.
 * @param {Session} session
 */
function guidance({ about: { challenge, goal }, state, latest }) {
  const opening = state.round === 1 && !state.bets.length;
  const story = challenge ? `${challenge.title}. ${challenge.story}` : goal;
  const hint = latest.find(({ kind }) => kind === "hint");
  return hint?.call ?? (opening && story ? story : null);
}

/**
 * The switch for sounds, a shout at a great throw, and each word explained as it arises. A lesson
 * goes with the position that it explains, and is given again if that was too soon to read it.
 * @param {Session} session
 */
export function mountMoments(session) {
  const [sound, cheer] = ["sound", "cheer"].map(byId);
  /** @type {{words: string, state: State} | null} */
  let lesson = null;
  sound.onclick = () => {
    write("hazard-sounds", isLoud() ? "off" : "on");
    session.redraw();
  };
  session.on("shown", (/** @type {Changed} */ change) => {
    if (cheerFor(change)) {
      cheer.textContent = cheerFor(change);
      cheer.animate({ opacity: [0, 1, 1, 1, 1, 0], scale: [0.5, 1.1, 1, 1, 1, 1] }, 1800);
    }
    for (const [topic, words] of Object.entries(change.lessons)) {
      if (session.about.lesson || read(`hazard-learnt:${topic}`)) continue;
      const given = { words, state: change.state };
      const learn = () => lesson === given && write(`hazard-learnt:${topic}`, "yes");
      lesson = given;
      speak(words);
      // A caster sets the pace, and so has as long as they like.
      if (session.tokens.has(change.state.caster ?? "")) learn();
      else setTimeout(learn, READING_MS);
    }
  });
  return () => {
    if (lesson && !samePosition(lesson.state, session.state)) lesson = null;
    sound.ariaChecked = `${isLoud()}`;
    render(byId("lesson"), guidance(session) ?? lesson?.words);
  };
}
