/** @import { Session } from "./session.js" */
import { byId, el } from "../shared/dom.js";
import { dialog, input } from "./widgets.js";

/**
 * The table's link and QR code.
 * @param {Session} session
 */
export function mountShare(session) {
  const link = input("link");
  const copy = byId("copy");

  byId("open-share").addEventListener("click", async () => {
    /** @type {{url: string, qr: string, loopback: boolean} | null} */
    const share = await session.ask("GET", "/share");
    if (!share) return;
    link.value = share.url;
    copy.textContent = "Copy link";
    byId("share-open").hidden = share.loopback;
    byId("share-local").hidden = !share.loopback;
    byId("qr").replaceChildren(
      share.loopback ? "" : el("img", { src: share.qr, alt: "QR code of the link" }),
    );
    dialog("share").showModal();
  });

  copy.addEventListener("click", () => {
    link.select();
    // The clipboard API is missing on plain http, which is how friends on a LAN arrive.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  });
}
