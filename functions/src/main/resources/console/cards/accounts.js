import { number, percent } from "../core/format.js";
import { session } from "../core/session.js";
import { editQuota } from "../forms/quota.js";
import { accountLink, button, card, empty, meter, note, trouble } from "../ui/parts.js";
import { table } from "../ui/table.js";

/** @param {Api.AccountUsage} usage */
const shareOf = ({ rates, quota }) => rates.tps / quota;

/** Accounts by the share of their quota that they use. @param {string} title @param {Api.AccountUsage[]} accounts @param {number} most */
export const accountsCard = (title, accounts, most) =>
  card(
    title,
    accounts.length > most && note(`${most} of ${number(accounts.length)}`),
    table(
      accounts.toSorted((one, other) => shareOf(other) - shareOf(one)).slice(0, most),
      ({ account }) => account,
      [
        { title: "Account", cell: ({ account }) => accountLink(account) },
        { title: "Quota used", cell: (usage) => meter(shareOf(usage), percent(shareOf(usage))) },
        { title: "TPS", kind: "number", cell: ({ rates }) => number(rates.tps) },
        { title: "Quota", kind: "number", cell: ({ quota }) => number(quota) },
        { title: "Limit", kind: "number", cell: ({ limitInForce }) => number(limitInForce) },
        { title: "Refused/s", kind: "number", cell: ({ rates }) => trouble(rates.refusedPerSecond.total) },
        session.isOperator() && {
          title: "",
          kind: "actions",
          cell: ({ account }) => button("Set quota", () => editQuota(account)),
        },
      ],
      empty("There are no accounts."),
    ),
  );
