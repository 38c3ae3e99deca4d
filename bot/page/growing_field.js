import { el } from "./dom.js";

/**
 * A field that keeps the lines of a pasted page and grows with them. Enter still submits.
 * It has no `maxlength`, which would cut a paste without a word.
 * @param {number} maxRows
 */
export function growingField(maxRows) {
  const field = el("textarea", {
    placeholder: "3 3 8 8",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const fit = () => {
    field.classList.toggle("lines", field.value.includes("\n"));
    field.rows = 1;
    while (field.scrollHeight > field.clientHeight && field.rows < maxRows) ++field.rows;
  };
  field.rows = 1;
  requestAnimationFrame(fit);
  field.addEventListener("input", fit);
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    field.form?.querySelector("button")?.click();
  });
  return field;
}
