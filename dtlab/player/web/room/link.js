// @ts-check
// The socket to a room. It comes back by itself after a sleep, a lost network or a restart.

import { make } from "../core/markup.js";

/** @import { Markup, RoomMessage, RoomReply } from "#types" */
/** @typedef {{message: object, lasting: boolean, resolve: (refusal: Markup) => void}} Unanswered */

const PATIENCE = 10_000; // milliseconds with a reply due and nothing heard, before starting again
const HEARTBEAT = 20_000;
const LONGEST_PAUSE = 3_000;
const OFFLINE = "The room cannot be reached just now.";

export class RoomLink {
  /** @param {string} address relative to the page @param {object} hello who this is */
  constructor(address, hello) {
    this.address = new URL(address, location.href).href.replace(/^http/, "ws");
    this.hello = hello;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    /** @type {Map<number, Unanswered>} */
    this.unanswered = new Map();
    this.count = this.failures = this.timer = 0;
    /** @type {(message: Exclude<RoomMessage, RoomReply>) => void} */
    this.heard = () => {};
    this.banner = make("p.banner.offline", { role: "alert" }, "Reconnecting to the room…");
    this.banner.hidden = true;
    document.body.append(this.banner);
  }

  /** @param {RoomLink["heard"]} heard */
  open(heard) {
    this.heard = heard;
    this.connect();
    setInterval(() => !document.hidden && this.send({ do: "ping" }), HEARTBEAT);
    // A phone that wakes may hold a socket that looks open, and leads nowhere. A new one is
    // quicker than waiting to find out.
    const wake = () => !document.hidden && this.connect();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", ({ persisted }) => persisted && this.connect());
  }

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  connect() {
    this.drop();
    const socket = this.socket = new WebSocket(this.address);
    this.watch();
    socket.onopen = () => {
      const waiting = [...this.unanswered];
      this.send({ do: "hello", ...this.hello });
      for (const [number, { message }] of waiting) socket.send(JSON.stringify({ number, ...message }));
    };
    socket.onclose = () => this.lost();
    socket.onmessage = ({ data }) => this.received(JSON.parse(data));
  }

  /** @param {RoomMessage} message */
  received(message) {
    [this.failures, this.banner.hidden] = [0, true];
    if (message.kind === "reply") {
      this.unanswered.get(message.to)?.resolve(message.refusal);
      this.unanswered.delete(message.to);
    }
    clearTimeout(this.timer);
    if (this.unanswered.size) this.watch();
    if (message.kind !== "reply") this.heard(message);
  }

  watch() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lost(), PATIENCE);
  }

  drop() {
    if (this.socket) this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket?.close();
    this.socket = undefined;
    for (const [number, { lasting, resolve }] of this.unanswered) {
      if (!lasting) this.unanswered.delete(number), resolve(OFFLINE);
    }
  }

  lost() {
    this.drop();
    this.banner.hidden = false;
    // A whole class loses a server at once, and should not return at one instant.
    const pause = Math.min(LONGEST_PAUSE, 250 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.connect(), pause);
  }

  /**
   * @param {object} message
   * @param {boolean} [lasting] send it again on each new socket, until it is answered
   * @returns {Promise<Markup>} why it was refused, or "" once it is saved
   */
  send(message, lasting = false) {
    if (!this.isOpen && !lasting) return Promise.resolve(OFFLINE);
    return new Promise((resolve) => {
      if (this.isOpen && !this.unanswered.size) this.watch();
      this.unanswered.set(++this.count, { message, lasting, resolve });
      if (this.isOpen) this.socket?.send(JSON.stringify({ number: this.count, ...message }));
    });
  }
}
