// Files to and from the device.
import { el } from "../shared/dom.js";
import { shell } from "./seam.js";

/** One byte over the limit of a file, which is enough for it to be refused. */
const MOST_READ = 64_000_001;

/** @type {(content: BlobPart, name: string) => void} */
export function download(content, name) {
  // With no type, a phone leaves the name as it is.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
}

/**
 * Have the backend read a file. A refusal's message begins with the file's name.
 * @param {"review_record" | "open_record" | "restore"} method
 * @param {File} file
 * @param {string[]} more
 */
export async function sendFile(method, file, ...more) {
  const data = await file.slice(0, MOST_READ).arrayBuffer();
  const { status, text } = await shell.link.call(method, data, file.name, ...more);
  const reply = JSON.parse(text);
  if (status !== 200) throw new Error(reply.message);
  return reply;
}
