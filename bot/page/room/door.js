import { box, button, el, fill, form, submitButton, textInput } from "../dom.js";
import { recall, remember } from "../memory.js";
import { claimSeat, explain } from "../server.js";
import { say } from "../words.js";

const maxNameLength = 32;
const pollMs = 3000;

/** Where a visitor gives their name, or asks for the seat that they had on another device. */
export class Door {
  /**
   * @param {string} room
   * @param {() => void} onSeated
   * @param {(name: string) => void} [join] left out where no new seat is to be had
   */
  constructor(room, onSeated, join) {
    this.room = room;
    this.onSeated = onSeated;
    /** Counts the claims, so that only the latest is followed. */
    this.claims = 0;
    this.name = textInput({ maxlength: maxNameLength, required: "", autocomplete: "nickname" });
    this.name.value = recall("name");
    this.objection = el("p", { class: "message bad", role: "alert" });
    this.offer = el("div", { class: "stack slot", role: "status" });
    const submit = () => {
      remember("name", this.name.value);
      this.object("");
      if (join) join(this.name.value);
      else this.claim(this.name.value);
    };
    const label = el("label", {}, say("race.name"), this.name);
    const entry = form("entry", submit, label, submitButton(say(join ? "race.join" : "seat.ask")));
    this.element = box("stack", entry, this.objection, this.offer);
    if (recall("claim") === room) this.claim(this.name.value, false);
  }

  /** @param {string} text */
  object(text) {
    ++this.claims;
    remember("claim", "");
    this.objection.textContent = text;
    fill(this.offer);
  }

  /** @param {string} name */
  offerSeatOf(name) {
    fill(
      this.offer,
      el("p", {}, say("seat.offer", { name })),
      button(say("seat.ask"), () => this.claim(name)),
    );
  }

  /** One that is not new was made before a reload. @param {string} name */
  async claim(name, isNew = true) {
    this.object("");
    remember("claim", this.room);
    const own = this.claims;
    const isWanted = () => own === this.claims && this.element.isConnected;
    try {
      let claim = await claimSeat(this.room, name, isNew);
      if (claim.state === "waiting" && isWanted())
        fill(
          this.offer,
          el(
            "p",
            { class: "message" },
            say("seat.waiting"),
            el("b", { class: "ticket" }, claim.tag),
          ),
        );
      while (claim.state === "waiting" && isWanted()) {
        await new Promise((resolve) => setTimeout(resolve, pollMs));
        // The claim stands while the connection is lost.
        claim = await claimSeat(this.room, name, false).catch(() => claim);
      }
      if (!isWanted()) return;
      remember("claim", "");
      if (claim.state === "seated") this.onSeated();
      else this.object(say(`seat.${claim.state}`));
    } catch (error) {
      this.object(explain(error));
    }
  }
}
