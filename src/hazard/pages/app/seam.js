// The first script of every page in the app: the stand-in for the server, by way of the shell.
/** @import { Link } from "./link.js" */
/** @import { keepOffline } from "./offline.js" */

/** @type {{link: Link, mirror: (page: Window) => void} & ReturnType<typeof keepOffline>} */
export const shell = parent !== window && Reflect.get(parent, "hazardShell");
const here = location.pathname
  .split("/")
  .at(-1)
  ?.replace(/(\.html)?$/, ".html");
if (!shell) location.replace(`../#${here}${location.search}`);

/** @param {string} path */
function address(path) {
  const table = /^\/t\/(.*)/.exec(path);
  const file = table
    ? `table.html?table=${table[1]}`
    : path.replace(/^\/(\w*)/, (_, page) => `${page || "front"}.html`);
  // In full, since after a reply from the shell WebKit would take it as relative to the shell.
  return new URL(file, location.href).href;
}

/** @type {(path: string, options: RequestInit) => Promise<Response>} */
async function ask(path, { method = "GET", headers, body }) {
  const token = new Headers(headers).get("Authorization")?.split(" ")[1] ?? "";
  const { status, text } = await shell.link.call("request", method, path, body ?? "", token);
  return new Response(text, { status });
}

/** As much of a WebSocket as the table uses. It always starts from a snapshot. */
class Line {
  /** @type {number} */
  readyState = WebSocket.CONNECTING;
  /** @type {Record<"onopen" | "onmessage" | "onclose", ((event: object) => void) | null>} */
  #handlers = /** @type {any} */ (this);

  /** @param {string} path */
  constructor(path) {
    this.send = shell.link.follow(path.split("/")[3], (message) => {
      if (message.code) return this.#handlers.onclose?.(message);
      if (this.readyState === WebSocket.CONNECTING) {
        this.readyState = WebSocket.OPEN;
        this.#handlers.onopen?.({});
      }
      this.#handlers.onmessage?.(message);
    });
    addEventListener("pagehide", () => this.close());
  }

  close() {
    this.readyState = WebSocket.CLOSED;
    this.send("");
  }
}

const socket = (/** @type {string} */ path) => new Line(path);
Object.assign(window, { hazardApp: { address, fetch: ask, socket } });

if (shell) {
  const mirror = () => shell.mirror(window);
  const replaceState = history.replaceState.bind(history);
  history.replaceState = (...state) => {
    replaceState(...state);
    mirror();
  };
  new MutationObserver(mirror).observe(document.head, { subtree: true, childList: true });
  mirror();
  focus();
  // A new tab would have to take the game from this one.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element) target.closest("a")?.removeAttribute("target");
  });
}
