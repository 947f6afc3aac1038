/** @import { Session } from "./session.js" */
import { app } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { keysLostWith } from "../shared/keys.js";
import { render } from "../shared/render.js";

const ADVICE = {
  tab: "Your seat lasts until you close this tab.",
  page: "Your seat lasts until you reload or leave this page.",
};

/**
 * A warning that this device cannot keep its seats. It can be closed, as a phone has no room for it.
 * @param {Session} session
 */
export function mount(session) {
  const text = el("span");
  const close = el("button", { type: "button" }, "OK");
  const note = el("p", { class: "storage-note", role: "alert", hidden: true }, text, close);
  close.onclick = () => note.remove();
  byId("connection").after(note);
  return () => {
    const end = session.token && keysLostWith(session.id);
    note.hidden = !end;
    if (!end) return;
    const advice = app ? "Download the record before you go." : ADVICE[end];
    render(text, `This browser’s storage is full or blocked. ${advice}`);
  };
}
