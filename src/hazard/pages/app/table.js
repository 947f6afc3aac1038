// What the table gains in the app: its record as a file, to save or to share.
import { app } from "../shared/api.js";
import { el } from "../shared/dom.js";
import { complain } from "../table/widgets.js";
import { download } from "./files.js";

const id = new URLSearchParams(location.search).get("table") ?? "";

/** @param {string} ending */
async function record(ending) {
  const reply = await app?.fetch(`/api/tables/${id}/record`, {});
  if (!reply?.ok) throw new Error((await reply?.json())?.message);
  return new File([await reply.text()], `hazard-${id.slice(0, 8)}${ending}`, {
    type: "text/plain",
  });
}

async function save() {
  const file = await record(".hazard");
  download(file, file.name);
}

// Phones share only files of kinds that they know.
const share = async () => navigator.share({ files: [await record(".hazard.txt")] });

/** @type {(run: () => Promise<unknown>) => (event: Event) => void} */
const instead = (run) => (event) => {
  event.preventDefault();
  run().catch((error) => error.name === "AbortError" || complain(error));
};

const canShare = navigator.canShare?.({ files: [new File([""], "a.txt", { type: "text/plain" })] });
for (const link of document.querySelectorAll(".links .record-link")) {
  link.addEventListener("click", instead(save));
  if (canShare) link.after(el("a", { href: "#", onclick: instead(share) }, "Share it"));
}
navigator.storage?.persist?.().catch(() => null);
