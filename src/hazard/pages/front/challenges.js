/** @import { Challenges } from "../shared/replies.js" */
import { api } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { bestWords } from "../shared/scores.js";

/**
 * List the challenges, with this device's best at each.
 * @param {(name: string) => void} open
 */
export async function showChallenges(open) {
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  /** @type {Challenges} */
  const { daily, challenges } = await api("GET", `/api/challenges?day=${today.slice(0, 10)}`)
    // The server refuses the day of a device whose clock is far out.
    .catch(() => api("GET", "/api/challenges"));
  const items = [daily, ...challenges].map(({ name, title, task }, at) => {
    const words = [
      el("b", {}, at ? `${at}. ${title}` : title),
      el("span", { class: "hint" }, task),
      el("span", { class: "hint best", "data-challenge": name }),
    ];
    return el("li", {}, el("button", { type: "button", onclick: () => open(name) }, words));
  });
  byId("challenge-list").replaceChildren(...items);
  showBests();
}

export function showBests() {
  for (const line of document.querySelectorAll("[data-challenge]")) {
    line.textContent = bestWords(line.getAttribute("data-challenge") ?? "");
  }
}
