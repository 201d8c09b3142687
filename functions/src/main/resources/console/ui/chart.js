import { h, patch } from "../core/dom.js";
import { compact, moment, NONE, number } from "../core/format.js";

const HEIGHT = 100;
/** A bound further above the data than this would flatten it, so it shows only in the legend. */
const MAX_BOUND_RATIO = 5;

/** The point that the reader is looking at in each chart. @type {Map<string, number>} */
const cursors = new Map();

/** @param {(number | undefined)[]} values */
const highest = (values) => values.reduce((/** @type {number} */ top, value) => Math.max(top, value ?? 0), 0);

/** The next round number whose half is round too. @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * power >= value) ?? 10);
}

/** Each series with the heights of its lower and upper edges. @param {Series[]} all */
function stack(all) {
  /** @type {(number | undefined)[]} */
  let sum = [];
  return all.map((series) => {
    if (series.shape !== "stacked") return { ...series, lower: [], upper: series.values };
    const lower = sum;
    sum = series.values.map((value, index) => (value ?? 0) + (lower[index] ?? 0));
    return { ...series, lower, upper: sum };
  });
}

/** @param {ReturnType<typeof stack>[number]} series @param {number} top */
function draw({ shape, color, values, lower, upper }, top) {
  const y = (/** @type {number | undefined} */ value) => (HEIGHT * (1 - (value ?? 0) / top)).toFixed(2);
  if (shape === "bound") {
    const steps = upper.map((value, x) =>
      value === undefined || value > top ? "" : `${(upper[x - 1] ?? Infinity) > top ? "M" : "L"}${x},${y(value)}h1`,
    );
    return h("path", { class: `bound ${color}`, d: steps.join("") });
  }
  if (!highest(values)) return false;
  const edge = upper.map((value, x) => `${x + 0.5},${y(value)}`).join(" ");
  const floor = upper.map((_, x) => `${x + 0.5},${y(lower[x])}`).reverse();
  const outline = upper.map((value, x) => {
    const joined = x > 0 && (values[x] || values[x - 1]);
    return `${joined ? "L" : "M"}${x + 0.5},${y(value)}`;
  });
  return [
    shape === "stacked" && h("path", { class: `area ${color}`, d: `M${edge} ${floor.join(" ")}Z` }),
    h("path", { class: `line ${color}`, d: outline.join("") }),
  ];
}

/**
 * Series over time. The legend gives the latest values, or those under the pointer or the arrow keys' cursor.
 * @param {string} title @param {number[]} times @param {Series[]} all @returns {HTMLElement}
 */
export function chart(title, times, all) {
  const layers = stack(all);
  const peak = highest(layers.flatMap(({ shape, upper }) => (shape === "bound" ? [] : upper)));
  const nearBounds = layers.flatMap(({ upper }) => upper).filter((value) => (value ?? 0) <= peak * MAX_BOUND_RATIO);
  const top = roundUp(Math.max(1, highest(nearBounds) * 1.05));
  const last = times.length - 1;
  const cursor = cursors.get(title);
  const shown = Math.min(cursor ?? last, last);

  /** @param {Event} event @param {number} [index] */
  const look = (event, index) => {
    if (index === undefined) cursors.delete(title);
    else cursors.set(title, Math.max(0, Math.min(last, index)));
    patch(/** @type {Node} */ (/** @type {Node} */ (event.currentTarget).parentNode), chart(title, times, all));
  };
  /** @param {Event} event */
  const pointermove = (event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const { clientX } = /** @type {PointerEvent} */ (event);
    look(event, Math.floor(((clientX - left) / width) * times.length));
  };
  /** @param {Event} event */
  const keydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[/** @type {KeyboardEvent} */ (event).key];
    if (step) look(event, shown + step);
  };

  const legend = all.map(({ name, color, shape, values }) => {
    const value = values[shown];
    const figure = h("b", {}, value === undefined ? NONE : number(value));
    return h("span", { class: `key ${shape} ${color}` }, name, " ", figure);
  });
  const frame = { viewBox: `0 0 ${times.length} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", tabindex: 0 };
  return h(
    "figure",
    { class: "chart" },
    h("figcaption", {}, legend, cursor !== undefined && h("time", {}, moment(times[shown] ?? 0))),
    h(
      "div",
      { class: "y" },
      [top, top / 2, 0].map((value) => h("span", {}, compact(value))),
    ),
    h(
      "svg",
      {
        ...frame,
        "aria-label": `${title}, at most ${number(peak)}`,
        pointermove,
        keydown,
        pointerleave: look,
        blur: look,
      },
      [0, HEIGHT / 2, HEIGHT].map((y) => h("line", { class: "grid", x2: times.length, y1: y, y2: y })),
      layers.map((series) => draw(series, top)),
      cursor !== undefined && h("line", { class: "cursor", x1: shown + 0.5, x2: shown + 0.5, y2: HEIGHT }),
    ),
    h(
      "div",
      { class: "x" },
      [0, last >> 1, last].map((index) => h("span", {}, moment(times[index] ?? 0))),
    ),
  );
}
