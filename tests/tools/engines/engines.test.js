// The page in the engines of iPhones and of Firefox. `./run browsers` runs this.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../../e2e/clients.js";
import { Service } from "../../e2e/service.js";
import { firefox, webKit } from "./drivers.js";

/** A visitor's taps and looks, each of which waits until it can be done. */
class Visitor {
  /** @param {import("./drivers.js").Browser} browser @param {string} url the service's */
  constructor(browser, url) {
    this.browser = browser;
    this.url = url;
  }

  /**
   * Runs `action` in the page on the visible elements that match, until it gives something.
   * @type {(selector: string, action: (found: any[], value: string) => unknown, value?: string) => Promise<any>}
   */
  on(selector, action, value = "") {
    const found = `[...document.querySelectorAll(${JSON.stringify(selector)})].filter((e) => e.getClientRects().length)`;
    const expression = `JSON.stringify((${action})(${found}, ${JSON.stringify(value)}) || null)`;
    return eventually(async () => JSON.parse(await this.browser.evaluate(expression)) ?? undefined);
  }

  /** @param {string} selector */
  tap(selector) {
    return this.on(selector, ([first]) => first && !first.click());
  }

  /** @param {string} text */
  sees(text) {
    return this.on("main", ([main], wanted) => main?.innerText.includes(wanted), text);
  }

  /** @param {string} name */
  async joinAs(name) {
    await this.on(
      "[autocomplete=nickname]",
      ([field], value) => field && (field.value = value),
      name,
    );
    await this.tap("form:has([autocomplete=nickname]) button");
    await this.sees(name);
  }

  async solveByTaps() {
    const hand = await this.on(
      ".card:enabled",
      (cards) => cards.length === 4 && cards.map((card) => card.getAttribute("aria-label")),
    );
    const { hands } = await (await fetch(`${this.url}/web/solve?text=${hand}`)).json();
    for (const [left, operator, right] of hands[0].solutions[0].steps) {
      await this.on(
        ".card:enabled",
        (cards, value) => {
          const same = cards.filter((card) => card.getAttribute("aria-label") === value);
          return (
            same.some((card) => card.getAttribute("aria-pressed") === "true") || !same[0].click()
          );
        },
        left,
      );
      await this.tap(`.operator[value="${operator}"]`);
      await this.tap(`.card:enabled[aria-pressed=false][aria-label="${right}"]`);
    }
  }

  async checkWidth() {
    const overflow = await this.browser.evaluate(
      "`${document.documentElement.scrollWidth - innerWidth}`",
    );
    assert.ok(Number(overflow) <= 0, `the page is ${overflow} px too wide`);
  }
}

for (const [hostsEngine, guestsEngine] of [
  [webKit, firefox],
  [firefox, webKit],
]) {
  test(`${hostsEngine.name} plays a hand, and hosts ${guestsEngine.name} in a room`, async (t) => {
    const { url } = await Service.start(t, { "game.round_seconds": "3600" });
    const host = new Visitor(await hostsEngine(t), url);
    const guest = new Visitor(await guestsEngine(t), url);
    t.diagnostic(`${hostsEngine.name} ${host.browser.version}`);

    await host.browser.open(url);
    await host.solveByTaps();
    await host.sees("Correct!");
    await host.checkWidth();

    await host.browser.open(`${url}/?room`);
    await host.tap(".race > .primary");
    const code = await host.on(".digits", ([digits]) => digits?.textContent);
    await guest.browser.open(`${url}/?join`);
    await guest.on("[inputmode=numeric]", ([field], value) => field && (field.value = value), code);
    await guest.tap(".entry button");
    await guest.joinAs("小波");
    await host.tap("a[href$=screen]");
    await host.sees("小波");
    await host.on(".screen select", ([, rounds]) => rounds && (rounds.value = "1"));
    await host.tap(".screen .primary");
    await guest.solveByTaps();
    await host.tap(".running button:nth-child(2):enabled");
    for (const visitor of [host, guest]) {
      await visitor.sees("小波 won the match!");
      await visitor.checkWidth();
    }
  });
}
