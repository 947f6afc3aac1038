// What the front page gains in the app: saved games to open, and a word on what is kept where.
import { address, api } from "../shared/api.js";
import { byId, el, sentence } from "../shared/dom.js";
import { saveKeys } from "../shared/keys.js";
import { shell } from "./seam.js";

/** One byte over the limit of a record, which is enough for it to be refused. */
const MOST_READ = 64_000_001;
const SETTLING_MS = 500;
const CHANGE_OVER_MS = 3000;

const outcome = el("div", { id: "review", role: "status" });
const chooser = el("input", { id: "record", type: "file", onchange: openRecord });

async function openRecord() {
  const [file] = chooser.files ?? [];
  if (!file) return;
  outcome.replaceChildren(el("p", {}, "Reading it…"));
  try {
    const data = await file.slice(0, MOST_READ).arrayBuffer();
    const { status, text } = await shell.link.call("open_record", data, file.name);
    const { id, host_token: host, seats, notices, message } = JSON.parse(text);
    if (status !== 200) return outcome.replaceChildren(el("p", { class: "fault" }, message));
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
    const cause = sentence(/** @type {Error} */ (error).message);
    outcome.replaceChildren(el("p", { class: "fault" }, cause));
  } finally {
    chooser.value = "";
  }
}

const note = el(
  "p",
  { class: "storage-note" },
  "Games stay on this device, but a browser may clear them: download any that matter, and ",
  el("a", { href: "#saved" }, "open them here"),
  ".",
);
byId("visited").before(note);
shell?.kept?.then(() => note.prepend("Ready to play offline. "));
byId("challenges").after(
  el(
    "section",
    { id: "saved", class: "panel", "aria-labelledby": "saved-title" },
    el("h2", { id: "saved-title" }, "Open a saved game"),
    el("label", { class: "field" }, "Open a .hazard file, to review it or play on", chooser),
    outcome,
  ),
);
byId("cards").parentElement?.append(el("p", {}, el("a", { href: "licences.html" }, "Licences")));
const line = "Inviting other phones, and shaken dice, need a server. Here you share one device.";
byId("shaken")
  .closest("label")
  ?.after(el("p", { class: "hint" }, line));
const hint = document.querySelector('[value="box"] ~ span .hint');
if (hint) hint.textContent = "Pass the phone round";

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
