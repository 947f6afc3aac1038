/**
 * The app, where the pages run with no server. This module is their one way to either.
 * @type {import("./messages.js").App | undefined}
 */
export const app = Reflect.get(window, "hazardApp");

/** Where the server's `/` is, which behind a proxy may be any path. */
const ROOT = new URL("../..", import.meta.url).href.slice(0, -1);

/** @param {string} path of a page or a download, as the server knows it */
export const address = (path) => app?.address(path) ?? ROOT + path;

/** @param {string} path */
export const openSocket = (path) =>
  app?.socket(path) ?? new WebSocket(ROOT.replace("http", "ws") + path);

const PATIENCE_MS = 15_000;
const ATTEMPTS = 4;

/** A refusal from the server or, with status 0, a failure to reach it. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} code
   * @param {string} message
   */
  constructor(status, code, message) {
    super(message);
    this.name = "ApiError";
    this.status = status;
    this.code = code;
  }
}

/**
 * Ask the server, and resolve to its JSON or throw an ApiError.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {string | null} [token]
 * @param {number} patience in milliseconds. A phone that is off the network would wait for minutes.
 * @returns {Promise<any>}
 */
export async function api(method, path, body, token, patience = PATIENCE_MS) {
  const headers = new Headers();
  if (body != null) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const options = {
    method,
    headers,
    body: body == null ? null : JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  };
  let response;
  let text;
  try {
    response = await (app ? app.fetch(path, options) : fetch(ROOT + path, options));
    text = await response.text();
  } catch {
    throw new ApiError(0, "unreachable", "the server cannot be reached");
  }
  const reply = parse(text);
  if (response.ok && reply) return reply;
  throw new ApiError(
    response.status,
    reply?.code ?? "bad-reply",
    reply?.message ?? `the server gave no proper answer (${response.status})`,
  );
}

/**
 * Post a body whose `id` makes it safe to send again, as it is while the network fails.
 * @param {string} path
 * @param {{id: string} & Record<string, unknown>} body
 * @param {string | null} [token]
 * @returns {Promise<any>}
 */
export async function deliver(path, body, token) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await api("POST", path, body, token);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status || attempt === ATTEMPTS) throw error;
      await new Promise((wake) => setTimeout(wake, 500 * attempt));
    }
  }
}

/** A string that cannot be guessed. `crypto.randomUUID` is missing on plain http. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

/** @param {string} text which may not be JSON, as when a proxy answers with a page of its own */
export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
