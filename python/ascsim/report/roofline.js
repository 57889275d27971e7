// Operations per second against operations per byte of HBM traffic, under what the chip could reach.
function rooflineSection(launch) {
  const WIDTH = 600, HEIGHT = 260, LEFT = 56, BOTTOM = 36;
  const units = launch.arithmetic.filter((unit) => unit.operations > 0).map((unit) => ({
    kind: unit.kind,
    color: COLORS[unit.kind === "cube" ? "M" : "V"],
    intensity: unit.operations / Math.max(launch.hbm_bytes, 1),
    reached: unit.operations / launch.time_us / 1e6,
    peak: (unit.operations / unit.one_core_at_peak_us / 1e6) * launch.chip[`${unit.kind}_cores`],
  }));
  const heading = element("h2", {}, "Roofline");
  if (units.length === 0) return element("section", {}, heading, note("This launch does no arithmetic."));

  const bandwidth = launch.chip.hbm_bytes_per_us / 1e6;
  const decades = (values) => [Math.floor(Math.log10(Math.min(...values) / 2)), Math.ceil(Math.log10(Math.max(...values) * 2))];
  const [x0, x1] = decades(units.flatMap((unit) => [unit.intensity, unit.peak / bandwidth, unit.peak / bandwidth / 4]));
  const [y0, y1] = decades(units.flatMap((unit) => [unit.reached, unit.peak, unit.peak / 4]));
  const x = (value) => LEFT + ((Math.log10(value) - x0) / (x1 - x0)) * (WIDTH - LEFT - 20);
  const y = (value) => 8 + ((y1 - Math.log10(value)) / (y1 - y0)) * (HEIGHT - BOTTOM - 8);
  const shape = (tag, attributes, text = "") => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.textContent = text;
    return node;
  };
  const round = (value) => Number(value.toPrecision(3));

  const plot = shape("svg", { id: "roofline", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  for (let power = x0; power <= x1; power++) {
    const at = x(10 ** power);
    plot.append(shape("line", { x1: at, x2: at, y1: 8, y2: HEIGHT - BOTTOM, stroke: RULE }),
      shape("text", { x: at, y: HEIGHT - BOTTOM + 14, "text-anchor": "middle" }, round(10 ** power)));
  }
  for (let power = y0; power <= y1; power++) {
    const at = y(10 ** power);
    plot.append(shape("line", { x1: LEFT, x2: WIDTH - 20, y1: at, y2: at, stroke: RULE }),
      shape("text", { x: LEFT - 6, y: at + 4, "text-anchor": "end" }, round(10 ** power)));
  }
  plot.append(shape("text", { x: WIDTH / 2, y: HEIGHT - 4, "text-anchor": "middle" }, "operations per byte of HBM traffic"),
    shape("text", { transform: `translate(10 ${HEIGHT / 2 - 14}) rotate(-90)`, "text-anchor": "middle" }, "10¹² operations per second"));
  const notes = units.map((unit) => {
    const foot = Math.max(10 ** x0, 10 ** y0 / bandwidth), roof = Math.min(unit.peak, unit.intensity * bandwidth);
    const corners = [[foot, foot * bandwidth], [unit.peak / bandwidth, unit.peak], [10 ** x1, unit.peak]];
    plot.append(shape("polyline", { points: corners.map(([a, b]) => `${x(a)},${y(b)}`).join(" "), fill: "none", stroke: unit.color, "stroke-width": 2 }),
      shape("text", { x: WIDTH - 24, y: y(unit.peak) - 5, "text-anchor": "end" }, `${unit.kind} peak ${round(unit.peak)}`),
      shape("circle", { cx: x(unit.intensity), cy: y(unit.reached), r: 5, fill: unit.color, stroke: INK }));
    return note(swatch(unit.color), `The ${unit.kind} units reach ${round(unit.reached)} × 10¹² operations per second: ` +
      `${percent(unit.reached / roof)} of ${roof < unit.peak ? "what HBM can feed" : "their peak"}.`);
  });
  return element("section", {}, heading, plot, notes);
}
