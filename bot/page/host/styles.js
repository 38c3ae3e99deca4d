import { el } from "../dom.js";

/** Only a host needs these, so the page does not load them for everyone. */
export const styles = el("link", { rel: "stylesheet", href: "web/host/host.css" });
document.head.append(styles);
