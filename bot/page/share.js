import { publicLink } from "./address.js";
import { box, button, el, fill } from "./dom.js";
import { say } from "./words.js";

/** @type {(text: string, url: string) => Promise<boolean>} */
async function offer(text, url) {
  try {
    await navigator.share({ text, url });
    return true;
  } catch (error) {
    return error instanceof Error && error.name === "AbortError";
  }
}

/** @param {HTMLTextAreaElement} field */
export async function copy(field) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/**
 * A button, and the place for its outcome. On plain HTTP and in WeChat there may be no share sheet
 * and no clipboard, so the text is also shown, to copy by hand.
 * @param {string} label
 * @param {string} query the page to link to, as `?daily`
 * @param {() => string} compose
 */
export function sharing(label, query, compose, className = "button") {
  const outcome = box("shared");
  const share = async () => {
    const [text, url] = [compose(), publicLink(query)];
    if ("share" in navigator && (await offer(text, url))) return;
    const field = el("textarea", { readonly: "", rows: 3, "aria-label": label }, `${text}\n${url}`);
    const note = el("p", { role: "status" });
    fill(outcome, note, field);
    note.textContent = say((await copy(field)) ? "page.copied" : "page.copy_by_hand");
  };
  return { button: button(label, share, className), outcome };
}
