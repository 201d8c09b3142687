import { ApiError, messageOf } from "../core/api.js";
import { h, patchChildren } from "../core/dom.js";
import { fields, valuesOf } from "./fields.js";
import { segments } from "./parts.js";

/** @type {Field[]} */
const OPERATOR = [
  {
    name: "token",
    label: "Operator’s token",
    type: "password",
    hint: "ESCLUSA_ADMIN_TOKEN, or the one in the file that the server names when it starts.",
    required: true,
    wide: true,
  },
];

/** @type {Field[]} */
const ACCOUNT = [
  { name: "keyId", label: "Access key id", required: true, wide: true },
  { name: "secret", label: "Access key secret", type: "password", required: true, wide: true },
];

/** @param {Values} values */
function authorizationOf(values) {
  if (!values.text("keyId")) return `Bearer ${encodeNonAscii(values.text("token") ?? "")}`;
  return `Basic ${btoa(encodeNonAscii(`${values.text("keyId")}:${values.text("secret")}`))}`;
}

/** Headers and Base64 take bytes. @param {string} text */
const encodeNonAscii = (text) => String.fromCharCode(...new TextEncoder().encode(text));

/** @param {HTMLElement} root @param {(authorization: string) => Promise<void>} enter @param {string} problem */
export function showSignIn(root, enter, problem, role = "operator") {
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    enter(authorizationOf(valuesOf(/** @type {HTMLFormElement} */ (event.currentTarget)))).catch((failure) => {
      const wrongToken = failure instanceof ApiError && failure.status === 401;
      showSignIn(root, enter, wrongToken ? "That is not the operator's token." : messageOf(failure), role);
    });
  };
  const choose = (/** @type {string} */ chosen) => showSignIn(root, enter, "", chosen);
  patchChildren(
    root,
    h(
      "main",
      { class: "sign-in card" },
      h("h1", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), "Esclusa"),
      segments(
        "Sign in as",
        [
          ["operator", "Operator"],
          ["account", "Account"],
        ],
        role,
        choose,
      ),
      h(
        "form",
        { submit, "data-key": role },
        fields(role === "operator" ? OPERATOR : ACCOUNT),
        h("p", { role: "alert", class: "problem" }, problem),
        h("button", { type: "submit", class: "primary" }, "Sign in"),
      ),
    ),
  );
  root.querySelector("input")?.focus();
}
