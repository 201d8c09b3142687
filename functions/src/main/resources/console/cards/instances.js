import { number, percent } from "../core/format.js";
import { badge, card, code, empty, meter, note } from "../ui/parts.js";
import { table } from "../ui/table.js";

const SIGNALS = new Map([
  ["datastore", "database"],
  ["queue", "waiting calls"],
  ["lag", "event loop"],
  ["cpu", "processor"],
]);

/** @param {Api.Instance} instance */
function bottleneck({ signals, pressure }) {
  const [worst = ""] = Object.entries(signals).find(([, value]) => value === pressure) ?? [];
  return pressure >= 0.01 && note(` ${SIGNALS.get(worst) ?? worst}`);
}

/** @param {Api.Cluster} cluster */
export const instancesCard = ({ elasticFactor, instances }) =>
  card(
    "Instances",
    note(`${percent(elasticFactor)} of the elastic room is open`),
    table(
      instances,
      ({ id }) => id,
      [
        { title: "Instance", cell: ({ id, address }) => [code(id), " ", note(address)] },
        {
          title: "Pressure",
          cell: (instance) => meter(instance.pressure, [percent(instance.pressure), bottleneck(instance)]),
        },
        { title: "Calls/s", kind: "number", cell: ({ callsPerSecond }) => number(callsPerSecond) },
        { title: "State", cell: ({ shedding }) => (shedding ? badge("Shedding", "bad") : badge("Serving", "good")) },
      ],
      empty("No instance has had a call in the last half minute.", "An idle instance does not report."),
    ),
  );
