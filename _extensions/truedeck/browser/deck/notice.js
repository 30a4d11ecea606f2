import { element } from "../dom.js";

const NOTICE_MS = 2500;

/** A line over the slide, which goes by itself. */
export function notify(text) {
  const notice = element("div", { class: "td-notice", role: "status" }, text);
  document.querySelector(".td-notice")?.remove();
  document.body.append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}
