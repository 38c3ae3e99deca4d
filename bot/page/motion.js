// The motion that depends on where things are. The rest is in the styles.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(from: DOMRect, to: DOMRect) => string} */
const way = (from, to) =>
  `translate(${to.x + to.width / 2 - from.x - from.width / 2}px, ${to.y + to.height / 2 - from.y - from.height / 2}px)`;

/** Slides the spent cards onto the one that they became. @type {(spent: HTMLElement[], made: HTMLElement) => void} */
export function flyTogether(spent, made) {
  if (stillness.matches) return;
  const shown = { visibility: "visible", zIndex: 1 };
  for (const card of spent) {
    const transform = way(card.getBoundingClientRect(), made.getBoundingClientRect());
    const frames = [shown, { ...shown, transform, opacity: 1, offset: 0.75 }];
    card.animate([...frames, { ...shown, transform, opacity: 0 }], {
      duration: 300,
      easing: "ease-in-out",
    });
  }
  made.animate([{}, { transform: "scale(1.14)" }, {}], { duration: 260, delay: 220 });
}

/** Brings an element to its place from where another was. @type {(element: Element, from: DOMRect) => void} */
export function glideFrom(element, from) {
  if (stillness.matches) return;
  const here = element.getBoundingClientRect();
  const transform = `${way(here, from)} scale(${from.width / here.width})`;
  element.animate([{ transform }, {}], { duration: 450, easing: "cubic-bezier(.3,1.4,.6,1)" });
}
