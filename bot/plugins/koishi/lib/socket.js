// Keeps the WebSocket for pushes open.

/** @import { Service } from "./service" */
/** @typedef {(frame: string, answer: (frame: string) => void) => void} Listener */

const firstDelayMs = 500;
const maxDelayMs = 15_000;
// The service pings after 10 seconds of silence, so a longer one means a dead connection.
const maxSilenceMs = 30_000;
// The service closes the socket with this code when another client takes over its pushes.
const displacedCode = 1008;

/**
 * Reconnects until the plugin is unloaded or displaced. Two that came back would take the socket
 * from each other for ever.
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
    const closure = await connect(service, opened, onFrame).catch(() => service.failed());
    if (closure?.code === displacedCode) return service.displaced(closure.reason);
    await service.pause(delayMs);
    delayMs = Math.min(delayMs * 2, maxDelayMs);
  }
}

/**
 * @param {Service} service
 * @param {() => void} onOpen
 * @param {Listener} onFrame
 * @returns {Promise<{code: number, reason: string}>} once the socket has closed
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

  const closure = await new Promise((resolve) => {
    socket.once("close", (code, reason) => resolve({ code, reason: String(reason) }));
  });
  clearTimeout(watchdog);
  service.closed.removeEventListener("abort", drop);
  return closure;
}

module.exports = { stayConnected };
