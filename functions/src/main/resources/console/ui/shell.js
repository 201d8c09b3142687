import { ApiError, messageOf, read } from "../core/api.js";
import { h, patchChildren } from "../core/dom.js";
import { clock } from "../core/format.js";
import { changes, forget } from "../core/live.js";
import { currentRoute } from "../core/route.js";
import { session } from "../core/session.js";
import { navigation, pages } from "./navigation.js";
import { empty, link } from "./parts.js";

const REFRESH_MILLIS = 2000;
/** A page that is slow to read is read less often, so that the console stays a small part of the database's work. */
const REST_PER_WORK = 4;

/** Shows the page that the address names, and keeps it fresh while the tab is in view. @param {HTMLElement} root */
export function showShell(root) {
  const bar = h("header", { class: "bar" });
  const banner = h("p", { class: "problem", role: "alert" });
  const content = h("div");
  root.replaceChildren(bar, h("main", {}, banner, content));

  let paused = false;
  let timer = 0;
  let latestRound = 0;
  let shown = { address: "", at: 0 };
  /** @type {string[]} */
  let accounts = [];

  function drawBar() {
    const click = () => {
      paused = !paused;
      update();
    };
    const title = paused ? "Go on refreshing" : "Stop refreshing";
    const live = h(
      "button",
      { type: "button", class: paused ? "live paused" : "live", title, click },
      paused ? "Paused" : "Live",
    );
    patchChildren(bar, navigation(currentRoute(), accounts, live));
  }

  async function update() {
    const round = ++latestRound;
    const route = currentRoute();
    const address = location.href;
    const began = Date.now();
    const page = pages().find(({ name }) => name === route.page);
    clearTimeout(timer);
    drawBar();
    document.title = `${page?.title ?? "Not found"} · Esclusa`;
    try {
      const drawn = page ? await page.draw(route) : empty("There is no such page.", link("Go to the overview", "#/"));
      if (round !== latestRound) return;
      patchChildren(content, h("div", { class: "page", "data-key": `${route.page}/${route.query.name}` }, drawn));
      patchChildren(banner, "");
      shown = { address, at: Date.now() };
    } catch (failure) {
      if (round !== latestRound) return;
      if (failure instanceof ApiError && failure.isBadCredential()) return session.close();
      const stale = shown.address === address;
      if (!stale) patchChildren(content, "");
      patchChildren(banner, [messageOf(failure), stale && ` These figures are from ${clock(shown.at)}.`]);
    }
    timer = setTimeout(tick, Math.max(REFRESH_MILLIS, Math.min(15_000, REST_PER_WORK * (Date.now() - began))));
  }

  function tick() {
    if (!paused && !document.hidden) update();
  }

  async function updateAll() {
    forget();
    update();
    if (session.isOperator()) {
      // The page reports an outage. Until it is over, the list stays as it was.
      const listed = await read("accounts", { pageSize: 1000 }).catch(() => null);
      accounts = listed?.accounts.map(({ account }) => account) ?? accounts;
      drawBar();
    }
  }

  addEventListener("hashchange", updateAll);
  changes.addEventListener("change", updateAll);
  document.addEventListener("visibilitychange", tick);
  updateAll();
}
