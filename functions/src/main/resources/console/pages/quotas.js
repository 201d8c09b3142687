import { accountsCard } from "../cards/accounts.js";
import { read } from "../core/api.js";
import { moment, NONE, number, words } from "../core/format.js";
import { session } from "../core/session.js";
import { createAccount, createKey } from "../forms/account.js";
import { applyForQuota, decide, withdraw } from "../forms/quota.js";
import { badge, button, card, empty, heading, note, pager } from "../ui/parts.js";
import { accountColumn, table } from "../ui/table.js";

const MAX_ACCOUNTS = 100;

/** @param {Api.QuotaApplication} application */
function actions(application) {
  const pending = application.status === "PENDING";
  if (!pending && application.status !== "GRANTED") return false;
  if (!session.isOperator()) return button("Withdraw", () => withdraw(application), "danger");
  return [
    pending && button("Approve", () => decide(application, "Approve"), "primary"),
    button(pending ? "Reject" : "Revoke", () => decide(application, pending ? "Reject" : "Revoke"), "danger"),
  ];
}

/** @param {Api.QuotaApplication} application */
const status = ({ status: name, inForce }) =>
  inForce ? badge("In force", "good") : badge(words(name), name === "PENDING" ? "warn" : "plain");

/** @param {Route} route @param {Api.QuotaApplication[]} applications @param {Child} ifEmpty */
const applicationTable = (route, applications, ifEmpty) =>
  table(
    applications,
    ({ applicationId }) => applicationId,
    [
      { title: "Applied", cell: ({ applyTime }) => moment(applyTime) },
      accountColumn(route),
      { title: "TPS", kind: "number", cell: ({ tps }) => number(tps) },
      {
        title: "Period",
        cell: ({ startTime, endTime }) =>
          startTime && endTime ? `${moment(startTime)} to ${moment(endTime)}` : "No end",
      },
      { title: "Reason", kind: "wide", cell: (row) => [row.reason || NONE, row.note && note(` Answer: ${row.note}`)] },
      { title: "Status", cell: status },
      { title: "", kind: "actions", cell: actions },
    ],
    ifEmpty,
  );

/** @param {Route} route */
export async function quotasPage(route) {
  const { account } = route;
  const [{ accounts }, pending, all] = await Promise.all([
    read("usage/accounts", { account }),
    read("quota-applications", { account, status: "PENDING", pageSize: 100 }),
    read("quota-applications", { account, marker: route.query.marker, pageSize: 25 }),
  ]);
  const decided = all.applications.filter((application) => application.status !== "PENDING");
  return [
    heading(
      "Quotas",
      "The limit in force is the quota, stretched while the cluster has room.",
      session.isOperator() && [
        account && button("New access key", () => createKey(account)),
        button("New account", createAccount),
      ],
      !session.isOperator() &&
        account && [
          button("Reserve for a peak", () => applyForQuota(account, true)),
          button("Apply for more", () => applyForQuota(account), "primary"),
        ],
    ),
    pending.applications.length > 0 &&
      card("Waiting for a decision", false, applicationTable(route, pending.applications, false)),
    accountsCard("Use of quota", accounts, MAX_ACCOUNTS),
    card(
      "Decided applications and reservations",
      false,
      applicationTable(
        route,
        decided,
        empty(
          "None have been decided.",
          "An account applies with its own key, here or with the function applyForQuota.",
        ),
      ),
      pager(route, all.nextMarker),
    ),
  ];
}
