import { fetchChallenges, nextChallenge } from "../shared/challenges.js";
import { byId, el } from "../shared/dom.js";
import { bestWords } from "../shared/scores.js";

/** Mark what is done and what is next, once there is a list. */
export let showBests = () => {};

/**
 * List the challenges, with this device's best at each.
 * @param {(name: string) => void} open
 */
export async function showChallenges(open) {
  const offered = await fetchChallenges();
  showBests = () => {
    const next = nextChallenge(offered);
    const items = [offered.daily, ...offered.challenges].map(({ name, title, task }, at) => {
      const [best, isNext] = [bestWords(name), name === next?.name];
      const words = [
        el("b", {}, at ? `${at}. ${title}` : title),
        el("span", { class: "hint" }, task),
        el("span", { class: "standing" }, isNext ? "Play this next" : best && `✓ ${best}`),
      ];
      const look = { type: "button", "aria-current": isNext && "step", onclick: () => open(name) };
      return el("li", {}, el("button", look, words));
    });
    byId("challenge-list").replaceChildren(...items);
  };
  showBests();
}

/** The browser follows the link too soon, before the list and the form above it are filled. */
export function followLinkToList() {
  if (location.hash !== "#challenges") return;
  byId("challenges").scrollIntoView();
  byId("challenge-list").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}
