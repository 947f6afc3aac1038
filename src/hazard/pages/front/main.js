import { address, api } from "../shared/api.js";
import { byId, capital, el, sentence } from "../shared/dom.js";
import { guardTaps } from "../shared/taps.js";
import { followLinkToList, showChallenges } from "./challenges.js";
import { tableForm } from "./form.js";
import { showGames } from "./games.js";
import { askedLesson, showOffer, stopOffering } from "./lesson.js";
import { openChallenge, openLesson, openQuickGame } from "./opening.js";

/** @import { Choices } from "../shared/replies.js" */

/** @type {Promise<{choices: Choices} & ReturnType<typeof tableForm>> | null} */
let loading = null;
let busy = false;

/** Fetch the choices once; after a failure, the next tap tries again. */
function ready() {
  loading ??= api("GET", "/api/choices").then(
    (choices) => {
      const links = Object.keys(choices.rule_sets).map((name) =>
        el("a", { href: address(`/card?rules=${name}`) }, capital(name)),
      );
      byId("cards").append(el("span", {}, links));
      return { choices, ...tableForm(choices) };
    },
    (error) => {
      loading = null;
      throw error;
    },
  );
  return loading;
}

/** @param {string} faultId where to show an error */
const reportIn = (faultId) => (/** @type {unknown} */ error) => {
  byId(faultId).textContent = sentence(error);
};

/**
 * Open one table however many times the button is tapped.
 * @param {string} faultId
 * @param {() => Promise<void>} open
 */
async function once(faultId, open) {
  if (busy) return;
  busy = true;
  byId(faultId).textContent = "";
  try {
    await open();
  } catch (error) {
    reportIn(faultId)(error);
    busy = false;
  }
}

byId("quick").addEventListener("click", () =>
  once("quick-fault", async () => openQuickGame((await ready()).choices)),
);
byId("learn").onclick = () => once("quick-fault", () => openLesson({}));
byId("teach").onclick = () => once("open-fault", async () => (await ready()).teach());
byId("wave").onclick = () => {
  stopOffering();
  showOffer();
  byId("quick").focus();
};
byId("open").addEventListener("submit", (event) => {
  event.preventDefault();
  once("open-fault", async () => (await ready()).submit());
});

guardTaps();
// Until now a tap would have been lost. Their `autocomplete` stops Firefox enabling them on a reload.
for (const id of ["quick", "submit", "teach"]) byId(id).removeAttribute("disabled");

function showLists() {
  showOffer();
  showGames();
  return showChallenges((name) => once("challenge-fault", () => openChallenge(name))).catch(
    reportIn("challenge-fault"),
  );
}

// The Back button may bring the page back just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  busy = false;
  showLists();
});
// The lists are not left to `pageshow`, which WebKit does not always deliver on a first load.
Promise.all([showLists(), ready().catch(reportIn("quick-fault"))]).then(followLinkToList);
const asked = askedLesson();
if (asked) once("quick-fault", () => openLesson(asked));
