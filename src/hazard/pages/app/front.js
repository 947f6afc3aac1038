// What the front page gains in the app: saved games to open, and a word on what is kept where.
import { address } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { saveKeys } from "../shared/keys.js";
import { sendFile } from "./files.js";
import { shell } from "./seam.js";
import "./backup.js";
import "./install.js";

// What only the app has is hidden in the page, and what only a server has is shown.
for (const part of document.querySelectorAll("[data-swap]")) part.toggleAttribute("hidden");

const outcome = byId("review");
const chooser = /** @type {HTMLInputElement} */ (byId("record"));
byId("open-record").onclick = () => chooser.click();
chooser.onchange = reviewRecord;

/** @param {Error} error */
const showFault = ({ message }) => outcome.replaceChildren(el("p", { class: "fault" }, message));

/** @param {File} file which gets a table, and a place in My games, only now that it is wanted */
async function goToTable(file) {
  outcome.replaceChildren(el("p", {}, "Opening it…"));
  const { id, host_token: host, seats } = await sendFile("open_record", file);
  saveKeys(id, { host, seats });
  outcome.replaceChildren();
  location.assign(address(`/t/${id}`));
}

async function reviewRecord() {
  const [file] = chooser.files ?? [];
  if (!file) return;
  outcome.replaceChildren(el("p", {}, "Reading it…"));
  try {
    const { review, people, notices } = await sendFile("review_record", file);
    const { details } = await import("../table/review.js");
    const reader = {
      tokens: new Map(people.map((/** @type {string} */ name) => [name, ""])),
      prose: (/** @type {string} */ t) => [t],
    };
    const onclick = () => goToTable(file).catch(showFault);
    outcome.replaceChildren(
      el("h3", {}, file.name),
      ...notices.map((/** @type {string} */ notice) => el("p", { class: "fault" }, notice)),
      el("p", {}, review.sentence),
      el("p", {}, el("button", { type: "button", onclick }, "Go to this game’s table")),
      ...details(reader, review),
    );
  } catch (error) {
    showFault(/** @type {Error} */ (error));
  } finally {
    chooser.value = "";
  }
}

let isInUse = false;
for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => (isInUse = true), true);

// A new build reloads the page, so it comes in only while nothing has been begun.
shell?.isOutdated().then((/** @type {boolean} */ is) => is && !isInUse && parent.location.reload());
