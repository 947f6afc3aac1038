// What the front page says of playing offline, and on iOS of installing first.
import { byId, el } from "../shared/dom.js";
import { shell } from "./seam.js";

const WORDS = {
  fetching: "Fetching files for offline play…",
  whole: "Ready to play offline.",
  lacking: "Offline play lacks some files. Hazard will fetch them when it has a signal and room.",
};

// Only Apple's browsers have `standalone`, and their Macs have no touch screen.
const isInstalled = navigator.maxTouchPoints ? Reflect.get(parent.navigator, "standalone") : null;

/** An icon on iOS starts with none of what the tab has, so the tab's readiness would mislead. */
function leadToInstall() {
  const save = () => byId("save-all").click();
  return el(
    "section",
    { id: "install", class: "panel", "aria-labelledby": "install-title" },
    el("h2", { id: "install-title" }, "Install it first"),
    el(
      "p",
      {},
      ["Tap ", el("b", {}, "Share"), ", then ", el("b", {}, "Add to Home Screen"), ". "],
      "Open the new icon while you have a signal, and wait until it says that it is ready.",
    ),
    el(
      "p",
      { class: "hint" },
      "Games played in this tab do not reach the icon, and may be erased after a week away. ",
      "To take them along, save them, then open the icon and restore from that file.",
    ),
    el("button", { type: "button", onclick: save }, "Save this tab’s games"),
  );
}

if (isInstalled === false) {
  byId("quick").closest("header")?.before(leadToInstall());
} else if (shell) {
  const note = el("b", { id: "offline", role: "status" });
  byId("kept").prepend(note);
  shell.watchKept((kept) => (note.textContent = WORDS[kept]));
}
