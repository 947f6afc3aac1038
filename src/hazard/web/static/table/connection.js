/** @import { Message } from "../shared/messages.js" */

const PING_MS = 10_000;
const ANSWER_MS = 5000;
const LONGEST_WAIT_MS = 4000;
const UNKNOWN_TABLE = 4404;
const CROWDED = 4429;

/** A socket to one table, which reopens itself and resumes where it left off. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {number | null} */
  #seq = null;
  /** @type {string[]} */
  #tokens = [];
  #failures = 0;
  #retry = 0;
  #watchdog = 0;
  #gone = false;
  /** Whether messages are news. Missed ones are replayed before a greeting is answered. */
  caughtUp = false;

  /**
   * @param {string} id
   * @param {object} listener
   * @param {(message: Message) => void} listener.message
   * @param {(status: "open" | "lost" | "crowded" | "gone") => void} listener.status
   * @param {(tokens: string[]) => void} listener.deadTokens
   */
  constructor(id, listener) {
    this.id = id;
    this.listener = listener;
    setInterval(() => this.#socket && this.#check(), PING_MS);
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#lose("lost"));
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    this.#open();
  }

  /** @param {string[]} tokens the seats on this device, to be shown as present */
  greet(tokens) {
    this.#tokens = tokens;
    this.send({ type: "hello", tokens });
  }

  #open() {
    clearTimeout(this.#retry);
    const after = this.#seq === null ? "" : `?after=${this.#seq}`;
    const origin = location.origin.replace("http", "ws");
    const socket = new WebSocket(`${origin}/api/tables/${this.id}/events${after}`);
    this.#socket = socket;
    this.#expectAnswer();
    socket.onopen = () => this.greet(this.#tokens);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      this.#gone = code === UNKNOWN_TABLE;
      this.#lose(code === CROWDED ? "crowded" : "lost");
    };
  }

  /** @param {Message | {type: "pong"}} message */
  #receive(message) {
    this.#stopWatching();
    this.#failures = 0;
    this.listener.status("open");
    if (message.type === "pong") return;
    this.#seq = message.state.seq;
    this.caughtUp ||= message.type === "presence";
    this.listener.message(message);
    // A different length means that it answers an earlier greeting.
    if (message.type === "presence" && message.seats.length === this.#tokens.length) {
      const dead = this.#tokens.filter((_, at) => message.seats[at] === null);
      if (dead.length) this.listener.deadTokens(dead);
    }
  }

  /** A phone that has slept may hold a socket that looks open and is not. */
  #check() {
    if (this.#socket) {
      this.send({ type: "ping" });
      this.#expectAnswer();
    } else if (!this.#gone) {
      this.#open();
    }
  }

  #expectAnswer() {
    this.#watchdog ||= window.setTimeout(() => this.#lose("lost"), ANSWER_MS);
  }

  #stopWatching() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  /** @param {"lost" | "crowded"} status */
  #lose(status) {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    this.caughtUp = false;
    socket.close();
    this.#stopWatching();
    this.listener.status(this.#gone ? "gone" : status);
    if (this.#gone) return;
    // Jitter keeps every page from returning to a restarted server at the same instant.
    const wait = Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.#failures++) * (1 - Math.random() / 3);
    this.#retry = window.setTimeout(() => this.#open(), wait);
  }

  /** @param {object} message which is dropped unless the socket is open */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
