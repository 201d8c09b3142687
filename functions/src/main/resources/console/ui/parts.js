import { messageOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { number } from "../core/format.js";
import { refresh } from "../core/live.js";
import { go, href, hrefWith } from "../core/route.js";
import { toast } from "./toast.js";

/** @param {Child} title @param {Child} summary @param {Child[]} tools */
export const heading = (title, summary, ...tools) =>
  h(
    "header",
    { class: "heading" },
    h("div", {}, h("h1", {}, title), note(summary)),
    h("div", { class: "tools" }, tools),
  );

/** @param {string} title @param {Child} tools @param {Child[]} content */
export const card = (title, tools, ...content) =>
  h(
    "section",
    { class: "card", "data-key": title, "aria-label": title },
    h("header", {}, h("h2", {}, title), h("div", { class: "tools" }, tools)),
    content,
  );

/** @param {Child[]} content */
export const columns = (...content) => h("div", { class: "columns" }, content);

/** @param {Child[]} content */
export const tiles = (...content) => h("div", { class: "tiles" }, content);

/** One figure. @param {string} label @param {string} value @param {Child} detail @param {Tone} [tone] @param {string} [address] */
export const tile = (label, value, detail, tone = "plain", address) =>
  h(
    address ? "a" : "div",
    { class: `tile ${tone}`, href: address, "data-key": label },
    h("span", {}, label),
    h("strong", {}, value),
    note(detail),
  );

/** @param {Child[]} content */
export const note = (...content) => h("small", {}, content);

/** A name or a value that someone else wrote. @param {string} text */
export const code = (text) => h("code", {}, text);

/** @param {string} text @param {Tone} tone */
export const badge = (text, tone) => h("span", { class: `badge ${tone}` }, text);

/** A figure that is trouble unless it is zero. @param {number} value */
export const trouble = (value) => h("span", { class: value ? "figure bad" : "muted" }, number(value));

/** @param {Child} text @param {string} address */
export const link = (text, address) => h("a", { href: address }, text);

/** @param {string} account */
export const accountLink = (account) => link(account, href("overview", { account }));

/** @param {string} title @param {Child} [advice] */
export const empty = (title, advice) => h("div", { class: "empty" }, h("strong", {}, title), note(advice));

/** @param {Error} failure */
export const failed = (failure) =>
  empty("This could not be read.", [failure.message, " ", button("Try again", () => refresh())]);

/** A share of a limit. It warns from 80% on. @param {number} share @param {Child} label @param {Tone} [tone] */
export const meter = (share, label, tone = share >= 1 ? "bad" : share >= 0.8 ? "warn" : "plain") =>
  h(
    "span",
    { class: `meter ${tone}` },
    h("svg", { "aria-hidden": "true" }, h("rect", { width: `${Math.min(100, share * 100) || 0}%`, height: "100%" })),
    h("span", {}, label),
  );

/** Runs an action and shows its failure. @param {() => unknown} action */
const guarded = (action) => async () => {
  try {
    await action();
  } catch (failure) {
    toast(messageOf(failure), "bad");
  }
};

/** @param {string} label @param {() => unknown} action @param {"primary" | "danger"} [look] */
export const button = (label, action, look) =>
  h("button", { type: "button", class: look, click: guarded(action) }, label);

/** @param {string} label @param {boolean} on @param {() => unknown} flip */
export const toggle = (label, on, flip) =>
  h("button", {
    type: "button",
    class: "switch",
    role: "switch",
    "aria-label": label,
    "aria-checked": String(on),
    click: guarded(flip),
  });

/** @param {string} label @param {[value: string, text: string][]} choices @param {string} chosen @param {(value: string) => unknown} choose */
export const segments = (label, choices, chosen, choose) =>
  h(
    "div",
    { class: "segments", role: "group", "aria-label": label },
    choices.map(([value, text]) =>
      h(
        "button",
        { type: "button", "aria-pressed": String(value === chosen), click: guarded(() => choose(value)) },
        text,
      ),
    ),
  );

/** A box whose text goes into the address. @param {Route} route @param {string} name @param {string} label */
export function search(route, name, label) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const text = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)).get(name);
    go(hrefWith({ [name]: String(text).trim() }));
  };
  const box = { type: "search", name, value: route.query[name] ?? "", placeholder: label, "aria-label": label };
  return h("form", { role: "search", submit }, h("input", { ...box, spellcheck: "false", autocomplete: "off" }));
}

/** @param {Route} route @param {string | undefined} nextMarker */
export const pager = (route, nextMarker) =>
  (route.query.marker || nextMarker) &&
  h(
    "footer",
    {},
    route.query.marker && link("First page", hrefWith({})),
    nextMarker && link("Next page", hrefWith({ marker: nextMarker })),
  );
