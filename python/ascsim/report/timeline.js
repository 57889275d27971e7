// Each pipe of one AI Core in full, and under it every core in one thin line.
function timelineSection(launch, view) {
  const ROW = 22, GUTTER = 270, HEADING = 24;
  const perBlock = launch.cores.length / launch.cores.filter((core) => core.kind === launch.cores[0].kind).length;
  const groups = launch.cores.length / perBlock;
  const thin = Math.max(2, Math.min(8, Math.floor(110 / groups)));
  const seen = { cube: 0, vector: 0 };
  const names = launch.cores.map((core) => `${core.kind} core ${seen[core.kind]++}`);
  const groupOf = (track) => Math.floor(track.core / perBlock);
  const detailOf = (track) => launch.pipe_details.find((row) => row.core === launch.cores[track.core].kind && row.pipe === track.pipe);
  const busiest = launch.pipe_details.find((row) => row.column === launch.bound) ??
    launch.pipe_details.filter((row) => row.pipe !== "S").reduce((a, b) => (b.us > a.us ? b : a));
  let group = 0, rows = [], overviewTop = 0;

  function layOut() {
    let y = TimeChart.AXIS;
    rows = launch.tracks.filter((track) => groupOf(track) === group).map((track, index, all) => {
      const opensCore = all[index - 1]?.core !== track.core;
      y += opensCore ? HEADING : 0;
      return { track, opensCore, height: ROW - 4, y: (y += ROW) - ROW };
    });
    overviewTop = y += HEADING + 6;
    if (groups === 1) return overviewTop - HEADING;
    for (const track of launch.tracks.filter((each) => detailOf(each) === busiest)) {
      rows.push({ track, isThin: true, height: thin - (thin > 2), y: y + thin * groupOf(track) });
    }
    return y + thin * groups + 4;
  }

  // Spans that are narrower than a pixel add to its shade, so that a pipe's load shows at any zoom.
  function paintTrack(pen, chart, { track, y, height, isThin }) {
    const shade = new Float32Array(chart.width + 2);
    for (const [start, end, busy, index] of track.spans) {
      if (end < view.from || start > view.to) continue;
      const [x, width] = chart.place(start, end), site = launch.sites[index];
      const isDimmed = view.picked && (site?.file !== view.picked.file || site?.line !== view.picked.line);
      const weight = (busy / (end - start)) * (isDimmed ? 0.15 : 1);
      if (width < 4 || index === MERGED) {
        for (let pixel = Math.floor(x); pixel < x + width; pixel++) {
          shade[pixel] += weight * (Math.min(pixel + 1, x + width) - Math.max(pixel, x));
        }
        continue;
      }
      Object.assign(pen, { fillStyle: index === START_UP ? "#c5ccd8" : COLORS[track.pipe], globalAlpha: weight });
      pen.fillRect(x, y, width - (isThin ? 0 : 0.7), height);
      const label = index === START_UP ? "start-up" : track.pipe === site.pipe ? `${site.call} :${site.line}` : "";
      if (isThin || width < 30 || width < pen.measureText(label).width + 8) continue;
      pen.fillStyle = index === START_UP ? INK : "#fff";
      pen.fillText(label, x + 4, y + height / 2 + 1);
    }
    pen.fillStyle = COLORS[track.pipe];
    shade.forEach((load, x) => {
      if (load <= 0) return;
      pen.globalAlpha = Math.min(1, 0.08 + load);
      pen.fillRect(x, y, 1, height);
    });
    pen.globalAlpha = 1;
  }

  function paint(pen, chart) {
    const write = (text, x, y, color, weight = 400) => {
      Object.assign(pen, { fillStyle: color, font: `${weight} 12px system-ui, sans-serif` });
      pen.fillText(text, x, y, GUTTER - x - 6);
    };
    for (const row of rows) {
      const detail = detailOf(row.track), limits = detail.column === launch.bound;
      if (row.opensCore) write(names[row.track.core], 0, row.y - 11, INK, 650);
      if (!row.isThin) {
        write(row.track.pipe, 8, row.y + 9, COLORS[row.track.pipe], 650);
        write(detail.work, 54, row.y + 9, limits ? "#b3261a" : FAINT, limits ? 650 : 400);
      }
      pen.font = "11px system-ui, sans-serif";
      paintTrack(pen, chart, row);
    }
    if (groups === 1) return;
    write(`pipe ${busiest.pipe} of all ${groups} ${busiest.core} cores`, 0, overviewTop + 6, INK, 650);
    write("click a line to show that core above", 0, overviewTop + 22, FAINT);
    pen.fillStyle = INK;
    pen.fillRect(GUTTER - 8, overviewTop + thin * group, 6, thin);
  }

  function inspect(time, y) {
    const row = rows.find((each) => y >= each.y && y <= each.y + each.height), slack = 1 / chart.scale;
    const span = row?.track.spans.find(([start, end]) => time >= start - slack && time <= end + slack);
    if (!span) return null;
    const [start, end, busy, index] = span, site = launch.sites[index];
    const where = `${names[row.track.core]}, ${row.track.pipe}, at ${formatTime(start, 5)}`;
    if (index === MERGED) return [`many instructions, busy ${percent(busy / (end - start))} of ${formatTime(end - start)}`, where];
    if (index === START_UP) return [`starting the block: ${formatTime(busy)}`, where];
    return [`${site.pipe === row.track.pipe ? site.call : "scalar work"}: ${formatTime(busy)}`, describeSite(launch, site), where];
  }

  const chart = new TimeChart(view, GUTTER, { height: layOut, paint, inspect });
  chart.canvas.id = "timeline";
  chart.canvas.onclick = (event) => {
    const clicked = Math.floor((event.offsetY - overviewTop) / thin);
    if (groups > 1 && clicked >= 0 && clicked < groups) group = clicked;
    view.draw();
  };
  const button = (id, text, onclick) => element("button", { id, onclick }, text);
  const isCapped = launch.tracks.some((track) => track.spans.at(-1)[3] === MERGED);
  return element("section", { className: "wide" },
    element("div", { className: "tools" }, element("h2", {}, "Timeline"),
      button("zoom-in", "+", () => view.zoom(0.4)), button("zoom-out", "−", () => view.zoom(2.5)),
      button("zoom-all", "all", () => view.show(0, view.total)),
      element("span", { className: "note" }, "Colour is work and white is waiting. Scroll to zoom, drag to move, point for the source line.")),
    isCapped && element("p", { className: "capped" },
      `Detail is capped: of ${launch.instructions.toLocaleString("en")} instructions, each pipe shows its first ones one by one, and shades the rest by load. All totals are exact.`),
    chart.canvas, note(`The launch itself adds ${formatTime(launch.overhead_us)}, which is not drawn.`));
}
