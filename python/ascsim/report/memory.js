// Addresses against time for the first block. An access is drawn in its pipe's colour, and data that wait are grey.
function memorySection(launch, view) {
  const GUTTER = 270, GAP = 14;
  const touches = launch.touches.map(([start, end, site, core, memory, low, high, writes, tile]) =>
    ({ start, end, site: launch.sites[site], core, memory, low, high, writes, name: launch.tiles[tile], until: end }));
  const bands = [];
  let y = TimeChart.AXIS;
  for (const [memory, use] of Object.entries(launch.memories)) {
    const second = launch.cores.findIndex((core) => core.kind === "vector") + 1;
    const mine = touches.filter((touch) => touch.memory === memory && !(second > 0 && touch.core === second));
    if (mine.length === 0) continue;
    const height = memory === "UB" || memory === "L1" ? 110 : 44;
    bands.push({ memory, use, mine, y, height, top: Math.max(...mine.map((touch) => touch.high)) });
    y += height + GAP;
    let held = [];
    for (const touch of mine) {
      if (touch.writes) held = [...held.filter((old) => old.low < touch.low || old.high > touch.high).slice(-64), touch];
      for (const write of touch.writes ? [] : held) {
        if (write.low < touch.high && touch.low < write.high) write.until = Math.max(write.until, touch.end);
      }
    }
  }
  const rowsOf = (band, touch) =>
    [band.y + band.height * (1 - touch.high / band.top), Math.max(1, (band.height * (touch.high - touch.low)) / band.top - 0.5)];

  function paint(pen, chart) {
    for (const band of bands) {
      pen.fillStyle = INK;
      pen.fillText(`${band.memory}: ${formatBytes(band.use.peak_bytes)} of ${formatBytes(band.use.capacity_bytes)}`, 0, band.y + band.height / 2);
      Object.assign(pen, { fillStyle: FAINT, textAlign: "right" });
      pen.fillText(formatBytes(band.top), GUTTER - 6, band.y + 6);
      pen.fillText("0", GUTTER - 6, band.y + band.height - 5);
      Object.assign(pen, { textAlign: "left", strokeStyle: "#c5ccd8" });
      pen.strokeRect(GUTTER + 0.5, band.y - 0.5, chart.width - GUTTER - 1, band.height + 1);
      const fill = (touch, end, color) => {
        const [x, width] = chart.place(touch.start, end), [top, height] = rowsOf(band, touch);
        pen.fillStyle = color;
        if (width > 0) pen.fillRect(x, top, Math.max(width, 0.5), height);
      };
      for (const touch of band.mine) fill(touch, touch.until, "#dde1e8");
      for (const touch of band.mine) fill(touch, touch.end, COLORS[touch.site.pipe]);
    }
  }

  function inspect(time, at) {
    for (const band of bands) {
      const touch = band.mine.findLast((each) => {
        const [top, height] = rowsOf(band, each);
        return at >= top && at <= top + height && time >= each.start && time <= each.until;
      });
      if (!touch) continue;
      const what = touch.name ? `\`${touch.name}\`, ` : "";
      return [`${touch.site.call} ${touch.writes ? "writes" : "reads"} ${what}${band.memory} bytes ${touch.low} to ${touch.high - 1}`,
        describeSite(launch, touch.site)];
    }
    return null;
  }

  const chart = new TimeChart(view, GUTTER, { height: () => y, paint, inspect });
  chart.canvas.id = "memory-map";
  return element("section", { className: "wide" }, element("h2", {}, "Memory map"),
    note("The first block's local memories, address against time. A pipe's colour marks its accesses; grey is data waiting to be used."),
    !launch.has_all_touches && element("p", { className: "capped" }, "Detail is capped: the map stops after the first accesses. Peak use covers the whole launch."),
    chart.canvas);
}
