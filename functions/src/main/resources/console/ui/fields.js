import { h } from "../core/dom.js";
import { note } from "./parts.js";

/** @param {Field} field */
function control({ name, type = "text", choices, value, placeholder, hint, required, readonly }) {
  const common = { id: `field-${name}`, name, required, "aria-describedby": hint && `hint-${name}` };
  if (choices) {
    const options = Object.entries(choices).map(([key, text]) =>
      h("option", { value: key, selected: key === value }, text),
    );
    return h("select", common, options);
  }
  if (type === "checkbox") return h("input", { ...common, type, checked: value === true });
  const typed = { ...common, placeholder, readonly, spellcheck: "false", autocomplete: "off" };
  if (type === "lines") return h("textarea", { ...typed, rows: 4 }, String(value ?? ""));
  const numeric = (type === "integer" || type === "decimal") && {
    type: "number",
    min: 0,
    step: type === "decimal" ? "any" : 1,
  };
  return h("input", { ...typed, type, ...numeric, value });
}

/** @param {(Field | false)[]} all */
export const fields = (all) =>
  h(
    "div",
    { class: "fields" },
    all.map(
      (field) =>
        field &&
        h(
          "div",
          { class: `field ${field.type ?? ""} ${field.wide || field.type === "lines" ? "wide" : ""}` },
          h("label", { for: `field-${field.name}` }, field.label),
          control(field),
          field.hint && h("div", { id: `hint-${field.name}` }, note(field.hint)),
        ),
    ),
  );

/** @param {HTMLFormElement} form @returns {Values} */
export function valuesOf(form) {
  const input = (/** @type {string} */ name) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
  const text = (/** @type {string} */ name) => input(name)?.value.trim() || undefined;
  return {
    text,
    verbatim: (name) => input(name)?.value || undefined,
    number: (name) => (text(name) === undefined ? undefined : Number(text(name))),
    flag: (name) => input(name)?.checked ?? false,
  };
}
