// Connects Koishi's events to the game.
const { Config } = require("./config");
const { fromButton, fromMessage, fromSlashCommand } = require("./messages");
const { Pushes } = require("./pushes");
const { sendPosts, toPosts } = require("./replies");
const { Service } = require("./service");
const { stayConnected } = require("./socket");

/** @import { Context, Session } from "koishi" */
/** @import { Post } from "./replies" */

// The longest that other plugins wait for the service to say whether a message is the game's.
const patienceMs = 2000;

/**
 * @param {Context} ctx
 * @param {import("./config").Settings} settings
 */
function apply(ctx, settings) {
  const service = new Service(ctx, settings);
  const warn = (/** @type {unknown} */ error) => service.logger.warn(error);
  /** @type {(session: Session, posts: Post[]) => Promise<void>} */
  const send = (session, posts) => sendPosts(session, posts, service, settings);
  const pushes = new Pushes(ctx, service, send);
  // Once the service has let other plugins wait in vain, they wait no more until it is back.
  let lagging = false;

  /**
   * Replies are sent whenever they come, even if the message has gone on to other plugins.
   * @param {Session} session
   * @param {object} message
   */
  function play(session, message) {
    const started = performance.now();
    const answered = service.ask({ ...message, strict: settings.strict });
    const sent = answered.then(async (replies) => {
      if (performance.now() - started < patienceMs) lagging = false;
      if (!replies) return;
      await pushes.catchUp(session).catch(warn);
      await send(session, toPosts(replies)).catch(warn);
    });
    return { answered, sent };
  }

  // Koishi runs commands in an earlier middleware, so they never come here.
  ctx.middleware(async (session, next) => {
    const message = fromMessage(/** @type {Session<any, any>} */ (session));
    if (!message) return next();
    const { answered, sent } = play(session, message);
    if (lagging) return next();
    const outcome = await Promise.race([answered, service.pause(patienceMs).then(() => "late")]);
    if (outcome === "late") lagging = true;
    return Array.isArray(outcome) ? sent : next();
  });

  /** @param {(session: Session<any, any>) => Promise<object | undefined>} read */
  const interact = (read) => async (/** @type {Session<any, any>} */ session) => {
    const message = await read(session).catch(warn);
    if (message) play(session, message);
  };
  ctx.on("interaction/command", interact(fromSlashCommand));
  ctx.on("interaction/button", interact(fromButton));

  ctx.on("ready", () => {
    // Not returned: Koishi would wait for it before it counts as started.
    stayConnected(
      service,
      () => (lagging = false),
      (frame, answer) => pushes.receive(frame, answer),
    );
  });
}

module.exports = { name: "bot24", inject: ["http"], Config, apply };
