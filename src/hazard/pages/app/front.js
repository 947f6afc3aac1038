// What the front page gains in the app: saved games to open, and a word on what is kept where.
import { address, api } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { saveKeys } from "../shared/keys.js";
import { sendFile } from "./files.js";
import { shell } from "./seam.js";
import "./backup.js";
import "./install.js";

const SETTLING_MS = 500;
const CHANGE_OVER_MS = 3000;

// What only the app has is hidden in the page, and what only a server has is shown.
for (const part of document.querySelectorAll("[data-swap]")) part.toggleAttribute("hidden");

const outcome = byId("review");
const chooser = /** @type {HTMLInputElement} */ (byId("record"));
chooser.onchange = openRecord;

async function openRecord() {
  const [file] = chooser.files ?? [];
  if (!file) return;
  outcome.replaceChildren(el("p", {}, "Reading it…"));
  try {
    const { id, host_token: host, seats, notices } = await sendFile("open_record", file);
    // It joins the list of tables only if someone goes to it.
    saveKeys(id, { host, seats, visited: 0 });
    const review = await api("GET", `/api/tables/${id}/review`);
    const { details } = await import("../table/review.js");
    const reader = {
      tokens: new Map(Object.entries(seats)),
      prose: (/** @type {string} */ t) => [t],
    };
    outcome.replaceChildren(
      el("h3", {}, file.name),
      ...notices.map((/** @type {string} */ notice) => el("p", { class: "fault" }, notice)),
      el("p", {}, review.sentence),
      el("p", {}, el("a", { href: address(`/t/${id}`) }, "Go to this game’s table")),
      ...details(reader, review),
    );
  } catch (error) {
    outcome.replaceChildren(el("p", { class: "fault" }, /** @type {Error} */ (error).message));
  } finally {
    chooser.value = "";
  }
}

let isInUse = false;
for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => (isInUse = true), true);

/** A new build reloads the page, so it comes in only while nothing has been begun. */
async function takeUpdate() {
  if (isInUse) return;
  document.body.inert = await shell.takeUpdate();
  setTimeout(() => (document.body.inert = false), CHANGE_OVER_MS);
}

// The old build cannot step down while it is still serving this page's files.
if (shell) addEventListener("load", () => setTimeout(takeUpdate, SETTLING_MS));
