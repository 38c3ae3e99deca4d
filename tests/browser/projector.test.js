import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { Seat, visit } from "../e2e/clients.js";
import {
  follow,
  hostRoom,
  newVisitor,
  press,
  sees,
  showPodium,
  startMatch,
  startService,
  withBrowser,
} from "./visitor.js";

const projector = { width: 1280, height: 720 };

/** A host with a class, and the way to have some of them solve the open hand. */
async function classOf(t, names, options) {
  const service = await startService(t, {
    "server.public_url": "https://maths.example.org/games/24",
  });
  const host = await newVisitor(t, { viewport: projector, ...options });
  const link = await hostRoom(host, service.url);
  const seats = [];
  t.after(() => seats.forEach((seat) => seat.socket.terminate()));
  for (const name of names) {
    const seat = new Seat(service, link, await visit(service));
    await seat.next("you");
    seat.send({ name });
    seats.push(seat);
  }
  await sees(host, `${names.length} players are here`);
  await follow(host, "Projector");
  const solve = async (hintsOf) => {
    const hand = await host.locator(".task .small-hand").getAttribute("aria-label");
    const found = await fetch(`${service.url}/api/v1/solve?numbers=${hand.replaceAll(" ", ",")}`);
    const { solutions } = await found.json();
    seats.forEach((seat, place) => {
      if (hintsOf(place) === undefined) return;
      for (let hint = 0; hint < hintsOf(place); ++hint) seat.send({ text: "hint" });
      seat.send({ text: `check ${solutions[place % solutions.length]}` });
    });
  };
  return { host, solve };
}

/** Whatever is cut off, or too small for the back of a room. */
async function checkStage(host, shown) {
  await sees(host, shown);
  await host.evaluate(() => document.getAnimations().forEach((motion) => motion.cancel()));
  const parts = host
    .locator(".stage :is(.name, b, h2, p), .digits, .progress")
    .filter({ visible: true });
  const faults = await parts.evaluateAll((all) =>
    all
      .filter((part) => {
        const { right, bottom } = part.getBoundingClientRect();
        const frame = (
          part.closest(".stage > *") ?? document.querySelector(".screen")
        ).getBoundingClientRect();
        return (
          right > frame.right ||
          bottom > frame.bottom ||
          parseFloat(getComputedStyle(part).fontSize) < 24
        );
      })
      .map((part) => part.textContent),
  );
  assert.deepEqual(faults, [], `${shown}`);
}

describe("the projector", () => {
  withBrowser();

  test("with 50 players every phase fits 1280 × 720 in large type", async (t) => {
    const names = Array.from({ length: 49 }, (_, at) => `Pupil ${at + 1}`);
    const { host, solve } = await classOf(t, ["Anastasia Fitzgerald", ...names], {
      reducedMotion: "no-preference",
    });
    await checkStage(host, "Pupil 49");
    const address = host.getByText("maths.example.org/games/24/?join");
    assert.equal(await address.evaluate((line) => line.scrollWidth <= line.clientWidth), true);
    host.on("dialog", (dialog) => dialog.accept());
    await press(host, "Remove Pupil 49");
    await sees(host, "49 players are here");
    await press(host, "Lock");
    await sees(host, "Locked to newcomers");

    await host.getByLabel("Time limit").selectOption("None");
    await startMatch(host, "1");
    await sees(host, "Get ready");
    await checkStage(host, "0 of 49 solved it");
    assert.equal(await host.getByRole("timer").count(), 0);
    await solve((place) => (place < 5 ? 0 : 3));
    await checkStage(host, "49 of 49 solved it");
    await showPodium(host);
    await checkStage(host, /tied for first|won the match/);
    assert.ok((await host.locator(".podium .name").count()) >= 3);
    await press(host, "Lobby");
    await host.locator(".qr").waitFor();
  });

  test("the podium rises from the last place to the first", async (t) => {
    const { host, solve } = await classOf(t, ["Ann", "Bo", "Cy"], {
      reducedMotion: "no-preference",
    });
    await host.getByLabel("Level").selectOption("Expert");
    await startMatch(host, "1");
    await solve((place) => place);
    await sees(host, "3 of 3 solved it");
    await showPodium(host);
    await sees(host, "Ann won the match!");
    const [verdict, first, second, third] = await host
      .locator(".podium :is(h2, .step)")
      .evaluateAll((all) => all.map((part) => parseFloat(getComputedStyle(part).animationDelay)));
    assert.ok(third < second && second < first && first < verdict);
  });

  test("30 children and ten hands fit one screen, with the hardest hand first", async (t) => {
    const { host, solve } = await classOf(
      t,
      Array.from({ length: 30 }, (_, at) => `Pupil ${at + 1}`),
    );
    await startMatch(host, "10");
    for (let round = 1; round <= 10; ++round) {
      await sees(host, `Round ${round} of 10`);
      const solvers = round === 7 ? 1 : 3;
      await solve((place) => (place < solvers ? 0 : undefined));
      await sees(host, `${solvers} of 30 solved it`);
      await press(host, "End round");
      await host.locator(".running button:nth-child(2):enabled").click();
    }
    await follow(host, "Results");
    assert.equal(await host.locator(".hardest a").first().innerText(), "Hand 7: 1 of 30 solved it");
    assert.equal(await host.locator(".sheet .solved").count(), 28);
    const cells = await host
      .locator(".sheet td")
      .evaluateAll(
        (all) =>
          all
            .map((cell) => cell.getBoundingClientRect())
            .filter(({ right, bottom }) => right <= innerWidth && bottom <= innerHeight).length,
      );
    assert.equal(cells, 30 * 11);
  });
});
