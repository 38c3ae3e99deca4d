import { publicLink } from "../address.js";
import { box, drawing, el, fill } from "../dom.js";
import { say } from "../words.js";

/** A longer address takes two lines, since it would be too small on one. */
const longestLine = 28;
const renewalMs = 20_000;
/** Scanners need this many light modules around a code. */
const quietZone = 4;

/** @param {string[]} rows of `0` and `1` */
function qrPicture(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 2 * quietZone;
  const picture = drawing(
    `${-quietZone} ${-quietZone} ${side} ${side}`,
    `<path shape-rendering="crispEdges" d="${squares.join("")}"/>`,
  );
  return el("div", { class: "qr", role: "img", "aria-label": say("host.qr") }, picture);
}

/** A room's QR code and six digits. The digits work only while they are on show. */
export class Invitation {
  /** @param {string} room @param {import("../room/line.js").Line} line */
  constructor(room, line) {
    this.line = line;
    this.link = publicLink(`?room=${encodeURIComponent(room)}`);
    this.element = box("invitation");
    this.lockSign = el("p", { class: "locked", hidden: "" }, say("host.locked"));
    /** A challenge outlasts its code, which is therefore not shown. */
    this.showsCode = true;
    this.digits = "";
    this.timer = 0;
    this.askedAt = 0;
  }

  /**
   * Call it whenever the room is drawn, which also follows a reconnection. A locked room keeps its
   * code, for a player who needs their seat on another device.
   * @param {boolean} isShown
   */
  keep(isShown, isLocked = !this.lockSign.hidden) {
    this.lockSign.hidden = !isLocked;
    this.element.hidden = !isShown;
    clearTimeout(this.timer);
    if (!isShown) return void (this.askedAt = 0);
    if (
      Date.now() - this.askedAt >= renewalMs &&
      this.line.send({ action: "show_code", subject: this.link })
    ) {
      this.askedAt = Date.now();
    }
    this.timer = window.setTimeout(() => this.keep(true), renewalMs / 4);
  }

  /** @param {import("../room/line.js").Code} code */
  show({ digits, qr }) {
    if (digits === this.digits) return;
    this.digits = digits;
    const { host, hostname, pathname } = new URL(this.link);
    const isLong = host.length + pathname.length > longestLine;
    const lines = isLong ? [host, `${pathname}?join`] : [`${host}${pathname}?join`];
    const address = el("p", { class: "address" }, lines.join("\n"));
    address.style.setProperty("--letters", `${Math.max(...lines.map(({ length }) => length))}`);
    const byCode = [
      el("p", { class: "how" }, say("host.scan_or_open")),
      address,
      el("p", { class: "digits" }, `${digits.slice(0, 3)} ${digits.slice(3)}`),
    ];
    const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
    fill(
      this.element,
      qrPicture(qr),
      box(
        "",
        ...(this.showsCode ? byCode : [el("p", {}, say("host.scan_or_send"))]),
        this.lockSign,
        isLocal && el("p", { class: "local" }, say("host.only_here")),
      ),
    );
  }
}
