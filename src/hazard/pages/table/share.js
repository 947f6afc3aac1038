/** @import { Invitation } from "../shared/replies.js" */
/** @import { Session } from "./session.js" */
import { byId, el } from "../shared/dom.js";
import { dialog, input } from "./widgets.js";

function copy() {
  input("link").select();
  // The clipboard API is missing on plain http, which is how friends on a LAN arrive.
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
}

/**
 * @param {Invitation | null} share
 * @param {(Node | string)[]} title
 * @param {string} words
 */
function showLink(share, title, words) {
  if (!share) return;
  input("link").value = share.url;
  byId("copy").textContent = "Copy link";
  byId("copy").onclick = copy;
  byId("share-title").replaceChildren(...title);
  byId("share-open").textContent = words;
  byId("share-local").hidden = !share.loopback;
  byId("qr").replaceChildren(
    share.loopback ? "" : el("img", { src: share.qr, alt: "QR code of the link" }),
  );
  dialog("share").showModal();
}

/** @param {Session} session */
export async function invite(session) {
  const words = "Anyone with this link can take a seat or watch. Nobody needs an account.";
  showLink(await session.ask("GET", "/share"), ["Invite friends"], words);
}

/**
 * @param {Session} session
 * @param {string} player
 */
export async function shareSeat(session, player) {
  const link = await session.ask("POST", "/links", { player }, session.tokens.get(player));
  const words =
    "Open this on the other device. Keep it private: it works once, for whoever is first.";
  showLink(link, session.prose(`Move a seat: ${player}`), words);
}
