import { openSession } from "./server.js";
import { catalogue } from "./words.js";

/**
 * @typedef {import("./server.js").Reply} Reply
 * @typedef {{you?: string, state?: import("./server.js").Room, replies?: Reply[], news?: Reply[],
 *   refused?: "gone" | "full", error?: string}} Message
 */

const longestPauseMs = 8000;
const glancePatienceMs = 5000;

/** A socket to a room, which comes back by itself until it is closed or refused. */
export class Line {
  /**
   * @param {string} room
   * @param {(message: Message) => void} onMessage
   * @param {() => void} onLost
   */
  constructor(room, onMessage, onLost) {
    this.url = new URL(`web/room?id=${encodeURIComponent(room)}`, location.href);
    this.onMessage = onMessage;
    this.onLost = onLost;
    this.name = "";
    this.failures = 0;
    this.timer = 0;
    this.closed = false;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    // A phone that slept, or changed its network, may hold a dead socket that looks open.
    this.wake = () => document.hidden || this.connect();
    addEventListener("online", this.wake);
    document.addEventListener("visibilitychange", this.wake);
  }

  /** With no name, it only watches. */
  connect(name = this.name) {
    if (this.closed) return;
    this.drop();
    this.name = name;
    const socket = (this.socket = new WebSocket(this.url.href.replace("http", "ws")));
    socket.onopen = () => name && socket.send(JSON.stringify({ name }));
    socket.onmessage = (event) => {
      /** @type {Message} */
      const message = JSON.parse(event.data);
      if (message.state) this.failures = 0;
      if (message.refused) this.close();
      this.onMessage(message);
    };
    socket.onclose = () => {
      this.onLost();
      const pause = Math.min(250 * 2 ** this.failures++, longestPauseMs) * (1 + Math.random());
      // A browser does not say why a socket failed, and a lost cookie is one cause.
      openSession().catch(() => {});
      this.timer = window.setTimeout(() => this.connect(), pause);
    };
  }

  /** False while there is no connection. @param {string} text */
  send(text) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify({ text, language: catalogue.language }));
    return true;
  }

  drop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  close() {
    this.closed = true;
    removeEventListener("online", this.wake);
    document.removeEventListener("visibilitychange", this.wake);
    this.drop();
  }
}

/**
 * How a room stands, without joining it. Undefined if the room is gone or out of reach.
 * @type {(room: string) => Promise<Message["state"]>}
 */
export const glanceAt = (room) =>
  new Promise((resolve) => {
    /** @param {Message["state"]} [state] */
    const finish = (state) => {
      line.close();
      resolve(state);
    };
    /** @param {Message} message */
    const hear = ({ state, refused }) => (state || refused) && finish(state);
    const line = new Line(room, hear, finish);
    setTimeout(finish, glancePatienceMs);
    line.connect();
  });
