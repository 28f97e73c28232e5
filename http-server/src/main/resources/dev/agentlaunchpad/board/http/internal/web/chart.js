// Tasks done and tasks planned over time.

import { h, s } from "./dom.js";
import { number } from "./words.js";

const GRID_LINES = 4;
const DAY_MS = 86_400_000;

/** The lines stretch with the box; labels are placed in per cent, so they keep their size. */
export function chart(points) {
  const step = gridStep(Math.max(1, ...points.map((point) => point.planned)));
  const x = (i) => (100 * i) / (points.length - 1);
  const y = (value) => 100 - (100 * value) / (step * GRID_LINES);
  const path = (key) =>
    points.map((point, i) => `${i ? "L" : "M"}${x(i)} ${y(point[key])}`).join("");
  const when = timeFormat(Date.parse(points.at(-1).time) - Date.parse(points[0].time));
  const { done, planned } = points.at(-1);

  const grid = Array.from({ length: GRID_LINES + 1 }, (_, i) => {
    const level = `${y(i * step)}%`;
    return [
      s("line.grid", { x1: 0, x2: "100%", y1: level, y2: level }),
      s("text.level", { x: -8, y: level, dy: 4 }, number(i * step)),
    ];
  });
  const times = ["start", "middle", "end"].map((anchor, i) => {
    const point = points[Math.round((i * (points.length - 1)) / 2)];
    return s(
      "text.moment",
      { x: `${50 * i}%`, y: "100%", dy: 20, "text-anchor": anchor },
      when(point.time),
    );
  });
  const slices = points.map((point, i) =>
    s(
      "rect.slice",
      { x: `${x(i - 0.5)}%`, width: `${x(1)}%`, height: "100%" },
      s("title", {}, `${when(point.time)}: ${number(point.done)} of ${number(point.planned)} done`),
    ),
  );
  return h(
    "div.chart",
    {},
    s(
      "svg",
      {
        role: "img",
        "aria-label": `From ${number(points[0].done)} to ${number(done)} of ${number(planned)} tasks done`,
      },
      grid,
      times,
      s(
        "svg.lines",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        s("path.area", { d: `${path("done")}V100H0Z` }),
        s("path.planned", { d: path("planned") }),
        s("path.done", { d: path("done") }),
      ),
      slices,
    ),
  );
}

/** The smallest round, whole step whose grid reaches the highest value. */
function gridStep(highest) {
  const least = Math.ceil(highest / GRID_LINES);
  const unit = 10 ** Math.floor(Math.log10(least));
  const steps = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10].map((factor) => factor * unit);
  return steps.find((step) => step >= least && Number.isInteger(step));
}

function timeFormat(span) {
  const day = span >= DAY_MS ? { month: "short", day: "numeric" } : {};
  const seconds = span < 600_000 ? { second: "2-digit" } : {};
  const format = new Intl.DateTimeFormat(undefined, {
    ...day,
    hour: "numeric",
    minute: "2-digit",
    ...seconds,
  });
  return (time) => format.format(new Date(time));
}
