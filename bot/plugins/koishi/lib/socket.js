// Keeps the WebSocket for pushes open.

/** @import { Service } from "./service" */
/** @typedef {(frame: string, answer: (frame: string) => void) => void} Listener */

const firstDelayMs = 500;
const maxDelayMs = 15_000;
// The service pings after 10 seconds of silence, so a longer one means a dead connection.
const maxSilenceMs = 30_000;

/**
 * Reconnects until the plugin is unloaded.
 * @param {Service} service
 * @param {() => void} onOpen
 * @param {Listener} onFrame
 */
async function stayConnected(service, onOpen, onFrame) {
  let delayMs = firstDelayMs;
  while (!service.closed.aborted) {
    const opened = () => {
      delayMs = firstDelayMs;
      service.connected();
      onOpen();
    };
    await connect(service, opened, onFrame).catch(() => service.failed());
    await service.pause(delayMs);
    delayMs = Math.min(delayMs * 2, maxDelayMs);
  }
}

/**
 * @param {Service} service
 * @param {() => void} onOpen
 * @param {Listener} onFrame
 */
async function connect(service, onOpen, onFrame) {
  const socket = service.openPushes();
  const drop = () => socket.terminate();
  const watchdog = setTimeout(drop, maxSilenceMs);
  service.closed.addEventListener("abort", drop);

  socket.on("open", onOpen);
  socket.on("ping", () => watchdog.refresh());
  socket.on("message", (frame) => {
    watchdog.refresh();
    onFrame(String(frame), (answer) => socket.send(answer));
  });
  socket.on("error", ({ message }) => {
    service.failed(Number(message.match(/^Unexpected server response: (\d+)/)?.[1]));
  });

  await new Promise((resolve) => socket.once("close", resolve));
  clearTimeout(watchdog);
  service.closed.removeEventListener("abort", drop);
}

module.exports = { stayConnected };
