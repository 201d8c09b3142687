import { messageOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { refresh } from "../core/live.js";
import { fields, valuesOf } from "./fields.js";
import { button } from "./parts.js";
import { toast } from "./toast.js";

/** @param {string} title @param {(close: () => void) => Child} content */
export function openDialog(title, content) {
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": title, close: () => dialog.remove() }));
  dialog.append(
    h(
      "div",
      {},
      h("h2", {}, title),
      content(() => dialog.close()),
    ),
  );
  document.querySelector("dialog")?.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A form that stays open, with what was typed, until its action has succeeded. @param {FormSpec} spec */
export function openForm(spec) {
  const status = h("p", { role: "alert" });
  const submitButton = h(
    "button",
    { type: "submit", class: spec.dangerous ? "primary danger" : "primary" },
    spec.submit,
  );
  /** @param {string} text @param {string} look */
  const tell = (text, look) => {
    status.className = look;
    status.textContent = text;
    status.scrollIntoView({ block: "nearest" });
  };
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    if (submitButton.ariaDisabled) return;
    submitButton.ariaDisabled = "true";
    try {
      const values = valuesOf(/** @type {HTMLFormElement} */ (event.currentTarget));
      toast(await spec.action(values, (progress) => tell(progress, "muted")), "good");
      dialog.close();
    } catch (failure) {
      if (dialog.open) tell(messageOf(failure), "problem");
      else toast(messageOf(failure), "bad");
    }
    submitButton.ariaDisabled = null;
    refresh();
  };
  const dialog = openDialog(spec.title, (close) =>
    h(
      "form",
      { submit },
      spec.intro && h("p", {}, spec.intro),
      fields(spec.fields),
      status,
      h("footer", {}, button("Cancel", close), submitButton),
    ),
  );
  /** @type {HTMLElement | null} */ (dialog.querySelector("input:not([readonly]), textarea, select"))?.focus();
}

/** Asks before something that cannot be undone. @param {string} verb @param {string} thing @param {string} consequence @param {FormSpec["action"]} action */
export const confirm = (verb, thing, consequence, action) =>
  openForm({ title: `${verb} ${thing}?`, intro: consequence, fields: [], submit: verb, dangerous: true, action });
