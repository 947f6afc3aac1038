// What the odds gain in the app, which once installed has no address bar: a way to pass them on.
import { byId, el } from "../shared/dom.js";

const field = el("input", { readonly: true });
const label = el("label", { id: "address", class: "field panel", hidden: true }, "", field);

/** @param {string} url */
async function copy(url) {
  const isCopied = await navigator.clipboard?.writeText(url).then(
    () => true,
    () => false,
  );
  label.replaceChildren(isCopied ? "This address has been copied" : "Copy this address", field);
  label.hidden = false;
  field.value = url;
  field.select();
}

async function share() {
  // The shell's address, unlike the frame's, outlasts this build.
  const url = parent.location.href;
  try {
    await navigator.share({ title: document.title, url });
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") await copy(url);
  }
}

byId("print").before(el("button", { type: "button", onclick: share }, "Share"));
byId("print").closest("header")?.after(label);
byId("controls").addEventListener("input", () => (label.hidden = true), true);
