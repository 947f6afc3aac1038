/** @import { Presence } from "../shared/replies.js" */
/** @import { Message } from "../shared/messages.js" */
import { api, app, openSocket } from "../shared/api.js";

const PING_MS = 5000;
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
  #greetings = 0;
  #failures = 0;
  #nextPing = 0;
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
   * @param {(why: string) => void} listener.refused
   * @param {() => string[]} listener.tokens those to be shown as present
   * @param {(shown: string[], answer: Presence) => void} listener.answered
   */
  constructor(id, listener) {
    this.id = id;
    this.listener = listener;
    addEventListener("online", () => this.#check());
    if (!app) addEventListener("offline", () => this.#lose("lost"));
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    this.#open();
  }

  /** Show this device's tokens again. */
  greet() {
    const tokens = this.listener.tokens();
    if (`${tokens}` === `${this.#tokens}` && this.caughtUp) return;
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#tokens = tokens;
    this.#greetings++;
    this.send({ type: "ping" }); // From now on, a silence tells the table that this page has frozen.
    this.send({ type: "hello", tokens });
  }

  #open() {
    clearTimeout(this.#retry);
    const after = this.#seq === null ? "" : `?after=${this.#seq}`;
    const socket = openSocket(`/api/tables/${this.id}/events${after}`);
    this.#socket = socket;
    this.#greetings = 0;
    this.#expectAnswer();
    socket.onopen = () => this.greet();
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
    if (message.type === "pong" || !this.#nextPing) this.#pingLater();
    if (message.type === "pong") return;
    this.#seq = message.state.seq;
    this.caughtUp ||= message.type === "presence";
    if (message.type === "presence" && message.greeting === this.#greetings) {
      this.listener.answered(this.#tokens, message);
    }
    this.listener.message(message);
  }

  /** Set afresh at each answer, since a hidden tab's repeating timers are slowed to one a minute. */
  #pingLater() {
    clearTimeout(this.#nextPing);
    this.#nextPing = window.setTimeout(() => {
      this.#nextPing = 0;
      if (this.#socket) this.#check();
    }, PING_MS);
  }

  /** A phone that has slept may hold a socket that looks open and is not. */
  #check() {
    if (this.#socket) {
      this.send({ type: "ping" });
      this.#expectAnswer();
    } else if (!this.#gone) {
      this.#probe();
    }
  }

  /** Ask by HTTP first: Firefox holds a new socket back for longer after each that has failed. */
  async #probe() {
    const path = `/api/tables/${this.id}`;
    const fault = await api("GET", path, null, null, ANSWER_MS).then(
      () => null,
      (error) => error,
    );
    if (this.#socket || this.#gone) return;
    if (!fault || fault.status === 404) return this.#open();
    if (fault.status) this.listener.refused(fault.message);
    this.#retryLater();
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
    if (!this.#gone) this.#retryLater();
  }

  #retryLater() {
    clearTimeout(this.#retry);
    // Jitter keeps every page from returning to a restarted server at the same instant.
    const wait = Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.#failures++) * (1 - Math.random() / 3);
    this.#retry = window.setTimeout(() => this.#probe(), wait);
  }

  /** @param {object} message which is dropped unless the socket is open */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
