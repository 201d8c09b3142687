import { h } from "../core/dom.js";

const SHOWN_MILLIS = 6000;

/** @param {string} text @param {"good" | "bad"} tone */
export function toast(text, tone) {
  const message = h("p", { class: tone }, text);
  document.getElementById("toasts")?.replaceChildren(message);
  setTimeout(() => message.remove(), SHOWN_MILLIS);
}
