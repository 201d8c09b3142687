import { readSession } from "./core/api.js";
import { session } from "./core/session.js";
import { showShell } from "./ui/shell.js";
import { showSignIn } from "./ui/sign-in.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @param {string} authorization */
async function enter(authorization) {
  session.open(authorization, await readSession(authorization));
  showShell(root);
}

const remembered = session.authorization();
if (remembered) {
  enter(remembered).catch((failure) => showSignIn(root, enter, failure.message));
} else {
  showSignIn(root, enter, "");
}
