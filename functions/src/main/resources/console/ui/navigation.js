import { h } from "../core/dom.js";
import { go, href, hrefWith } from "../core/route.js";
import { session } from "../core/session.js";
import { alertsPage } from "../pages/alerts.js";
import { applicationsPage } from "../pages/applications.js";
import { changesPage } from "../pages/changes.js";
import { consumersPage } from "../pages/consumers.js";
import { overviewPage } from "../pages/overview.js";
import { queuesPage } from "../pages/queues.js";
import { quotasPage } from "../pages/quotas.js";
import { topicsPage } from "../pages/topics.js";
import { button } from "./parts.js";

/** @type {{name: string, title: string, draw: (route: Route) => Promise<Child>, operatorOnly?: boolean}[]} */
const PAGES = [
  { name: "overview", title: "Overview", draw: overviewPage },
  { name: "queues", title: "Queues", draw: queuesPage },
  { name: "topics", title: "Topics", draw: topicsPage },
  { name: "applications", title: "Applications", draw: applicationsPage },
  { name: "consumers", title: "Consumers", draw: consumersPage },
  { name: "quotas", title: "Quotas", draw: quotasPage },
  { name: "alerts", title: "Alerts", draw: alertsPage },
  { name: "changes", title: "Changes", draw: changesPage, operatorOnly: true },
];

export const pages = () => PAGES.filter((page) => session.isOperator() || !page.operatorOnly);

/** @param {Route} route @param {string[]} accounts */
function accountPicker(route, accounts) {
  const names = [...new Set([...accounts, route.account ?? ""])].filter(Boolean);
  /** @param {Event} event */
  const change = (event) =>
    go(hrefWith({ account: /** @type {HTMLSelectElement} */ (event.currentTarget).value, name: undefined }));
  return h(
    "select",
    { "aria-label": "Account in view", change },
    h("option", { value: "", selected: !route.account }, "All accounts"),
    names.map((name) => h("option", { value: name, selected: name === route.account, "data-key": name }, name)),
  );
}

/** @param {Route} route @param {string[]} accounts @param {Child} liveControl */
export const navigation = (route, accounts, liveControl) => [
  h("a", { class: "brand", href: href("overview") }, h("img", { src: "icon.svg", alt: "" }), "Esclusa"),
  h(
    "nav",
    { "aria-label": "Pages" },
    pages().map(({ name, title }) =>
      h("a", { href: href(name), "aria-current": name === route.page && "page" }, title),
    ),
  ),
  h(
    "div",
    { class: "tools" },
    session.isOperator() ? accountPicker(route, accounts) : h("strong", {}, route.account),
    liveControl,
    button("Sign out", session.close),
  ),
];
