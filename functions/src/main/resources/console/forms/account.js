import { write } from "../core/api.js";
import { h } from "../core/dom.js";
import { go, href } from "../core/route.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { fields } from "../ui/fields.js";
import { button } from "../ui/parts.js";

export const NAME_HINT = "Letters, digits and hyphens.";

/** Asks whose a new thing is, unless an account is in view. @param {string | undefined} account @returns {Field | false} */
export const ownerField = (account) =>
  !account && { name: "account", label: "Account", value: "default", required: true };

export const createAccount = () =>
  openForm({
    title: "New account",
    fields: [{ name: "account", label: "Name", hint: NAME_HINT, required: true, wide: true }],
    submit: "Create",
    async action(values) {
      const account = values.text("account") ?? "";
      await write("PUT", ["accounts", account], {});
      go(href("quotas", { account }));
      return `The account ${account} is there. It needs an access key.`;
    },
  });

/** @param {string} account */
export const createKey = (account) =>
  openForm({
    title: `New access key for ${account}`,
    intro: "Whoever has the key can use all of the account's queues and topics.",
    fields: [],
    submit: "Create",
    async action() {
      const key = /** @type {{accessKeyId: string, accessKeySecret: string}} */ (
        await write("POST", ["accounts", account, "keys"], {})
      );
      openDialog("Copy the secret now", (close) => [
        fields([
          { name: "id", label: "Access key id", value: key.accessKeyId, readonly: true, wide: true },
          {
            name: "secret",
            label: "Secret",
            value: key.accessKeySecret,
            hint: "It is never shown again.",
            readonly: true,
            wide: true,
          },
        ]),
        h("footer", {}, button("Close", close)),
      ]);
      return "The key is made.";
    },
  });
