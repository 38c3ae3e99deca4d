import { openSession } from "../server.js";
import { catalogue } from "../words.js";

/**
 * @typedef {"gone" | "full" | "locked" | "removed" | "banned" | "elsewhere"} Refusal
 * @typedef {{digits: string, qr: string[]}} Code
 * @typedef {{state?: import("../shapes.js").Room, replies?: import("../shapes.js").Reply[],
 *   refused?: Refusal, joined?: string, nameRefused?: string, nameTaken?: string,
 *   left?: true, code?: Code, error?: string}} Message
 */

const longestPauseMs = 8000;
const beatMs = 2000;
/** Counted in beats, not by the clock, since a tab in the background gets few of them. */
const missedBeatsOfDeadLine = 3;

/** A socket to a room, which comes back by itself until it is closed or refused. */
export class Line {
  /**
   * @param {string} room
   * @param {(message: Message) => void} onMessage
   * @param {() => void} onLost
   */
  constructor(room, onMessage, onLost) {
    const query = new URLSearchParams({ id: room, language: catalogue.language });
    this.url = new URL(`web/room?${query}`, location.href);
    this.onMessage = onMessage;
    this.onLost = onLost;
    this.failures = 0;
    this.missedBeats = 0;
    this.timer = 0;
    this.closed = false;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    // A phone that slept, or changed its network, may hold a dead socket that looks open.
    this.wake = () => document.hidden || this.beat();
    addEventListener("online", this.wake);
    document.addEventListener("visibilitychange", this.wake);
    this.heart = window.setInterval(() => this.beat(), beatMs);
    this.connect();
  }

  connect() {
    if (this.closed) return;
    this.drop();
    const socket = (this.socket = new WebSocket(this.url.href.replace("http", "ws")));
    socket.onmessage = (event) => {
      /** @type {Message} */
      const message = JSON.parse(event.data);
      this.missedBeats = 0;
      if (message.state) this.failures = 0;
      if (message.refused) this.close();
      this.onMessage(message);
    };
    socket.onclose = () => this.lose();
  }

  beat() {
    if (!this.socket) return;
    if (this.missedBeats++ >= missedBeatsOfDeadLine) return this.lose();
    this.send({ action: "ping" });
  }

  lose() {
    this.drop();
    this.onLost();
    const pause = Math.min(250 * 2 ** this.failures++, longestPauseMs) * (1 + Math.random());
    // A browser does not say why a socket failed, and a lost cookie is one cause.
    if (this.failures > 1) openSession().catch(() => {});
    this.timer = window.setTimeout(() => this.connect(), pause);
  }

  /** False while there is no connection. @param {object} message */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  drop() {
    clearTimeout(this.timer);
    this.missedBeats = 0;
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = undefined;
  }

  close() {
    this.closed = true;
    clearInterval(this.heart);
    removeEventListener("online", this.wake);
    document.removeEventListener("visibilitychange", this.wake);
    this.drop();
  }
}
