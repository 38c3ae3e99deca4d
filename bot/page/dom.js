// Building elements. Text only ever goes in as text nodes, so a name cannot become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** The second tap of a double tap comes sooner. */
export const doubleTapMs = 600;

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...present(children));
  return element;
}

/** @type {(className: string, ...children: Child[]) => HTMLDivElement} */
export const box = (className, ...children) => el("div", { class: className }, ...children);

/** @type {(element: Element, ...children: Child[]) => void} */
export function fill(element, ...children) {
  element.textContent = "";
  element.append(...present(children));
}

/** @type {WeakMap<Element, string>} */
const drawnFor = new WeakMap();

/**
 * Fills the element only if `data` has changed, so that its motion does not start again and its
 * buttons keep the focus.
 * @type {(element: Element, data: unknown, draw: () => Child[]) => void}
 */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFor.get(element) === key) return;
  drawnFor.set(element, key);
  fill(element, ...draw());
}

/** Numbers the elements, for styles that stagger them. @param {HTMLElement[]} elements */
export function inTurn(elements) {
  elements.forEach((element, turn) => element.style.setProperty("--turn", `${turn}`));
  return elements;
}

/** @type {(label: Child, onClick: (event: MouseEvent) => unknown, className?: string) => HTMLButtonElement} */
export function button(label, onClick, className = "button") {
  const element = el("button", { type: "button", class: className }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** @type {(label: string) => HTMLButtonElement} */
export const submitButton = (label) => el("button", { class: "button primary" }, label);

/** @type {(className: string, onSubmit: () => unknown, ...children: Child[]) => HTMLFormElement} */
export function form(className, onSubmit, ...children) {
  const element = el("form", { class: className }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return element;
}

/** @param {Record<string, string | number>} attributes */
export const textInput = (attributes) =>
  el("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });

/** For screen readers only. @param {string} text */
export const spoken = (text) => el("span", { class: "spoken" }, text);

/** A picture from the page's own SVG. @type {(viewBox: string, shapes: string) => Element} */
export function drawing(viewBox, shapes) {
  const source = `<svg xmlns="http://www.w3.org/2000/svg" aria-hidden="true"
    viewBox="${viewBox}">${shapes}</svg>`;
  return new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
}

/** Text in which `8/3` is a stacked fraction. @param {string} text */
export function withFractions(text) {
  const parts = text.split(/(\d+)\/(\d+)/);
  const fragment = document.createDocumentFragment();
  fragment.append(parts[0]);
  for (let at = 1; at < parts.length; at += 3) {
    const [above, below] = [el("span", {}, parts[at]), el("span", {}, parts[at + 1])];
    fragment.append(el("span", { class: "fraction" }, above, spoken("/"), below), parts[at + 2]);
  }
  return fragment;
}

/**
 * A row of radio buttons.
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} onChoose
 */
export function choices(label, options, chosen, onChoose) {
  const radios = options.map(([value, text]) => {
    const radio = el("input", { type: "radio", name: label, value });
    radio.checked = value === chosen;
    radio.addEventListener("change", () => onChoose(value));
    return el("label", {}, radio, el("span", {}, text));
  });
  return el("div", { class: "choices", role: "radiogroup", "aria-label": label }, ...radios);
}
