const profile = JSON.parse(document.getElementById("data").textContent);
const cell = (className, ...children) => element("td", { className }, ...children);

function bottleneckSection(launch) {
  const limit = launch.pipe_details.find((row) => row.column === launch.bound)?.work ??
    { HBM: "HBM bandwidth", L2: "L2 bandwidth" }[launch.bound] ?? launch.bound;
  const advice = launch.advice.map((each) => element("div", { className: "advice" },
    element("b", {}, `Save about ${formatTime(each.cost_us)} (${percent(each.cost_us / launch.time_us)})`),
    ` at ${baseName(each.file)}:${each.line}: ${each.message}.`,
    note(element("code", {}, each.code), ` · ${each.hint}`)));
  return element("section", {},
    element("h1", { id: "kernel" }, `${launch.kernel}[${launch.blocks}] on ${launch.chip.name}`),
    note(`${launch.language}, launched at ${baseName(launch.file)}:${launch.line}; ${launch.instructions.toLocaleString("en")} instructions`),
    element("p", {}, element("span", { className: "time", id: "time" }, formatTime(launch.time_us)),
      element("span", { className: "note" }, "predicted")),
    element("p", { className: "note", id: "error" }, launch.error_text),
    element("p", { className: "verdict", id: "verdict" }, element("b", {}, `Bound by ${limit}: `), `${launch.explanation}.`),
    advice.length > 0 ? advice : note("No edit that ascsim knows saves 5% or more of this launch."));
}

function usageSection(launch) {
  const row = (isLimit, label, name, share, color, amount) => element("tr", { className: isLimit ? "limit" : "" },
    cell("", swatch(color), label), cell("note", name), bar([share, color]), cell("number", percent(share)), cell("number note", amount));
  const pipes = launch.pipe_details.filter((pipe) => pipe.us > 0).map((pipe) =>
    row(pipe.column === launch.bound, pipe.work, `${pipe.column}_ratio`, pipe.ratio, COLORS[pipe.pipe], formatTime(pipe.us)));
  const shared = [["L2", launch.l2_us, launch.bytes_read + launch.bytes_written], ["HBM", launch.hbm_us, launch.hbm_bytes]].map(
    ([name, us, bytes]) => row(name === launch.bound, `${name} bandwidth`, "all cores", us / launch.time_us, INK, formatBytes(bytes)));
  return element("section", {}, element("h2", {}, "How busy each part is, on the mean core"), element("table", { id: "pipes" }, pipes, shared));
}

function peakSection(launch) {
  const rows = Object.entries(launch.memories).map(([name, use]) => element("tr", {}, cell("", name),
    bar([use.peak_bytes / use.capacity_bytes, FAINT]), cell("number", percent(use.peak_bytes / use.capacity_bytes)),
    cell("note", `${formatBytes(use.peak_bytes)} of ${formatBytes(use.capacity_bytes)}`)));
  return element("section", {}, element("h2", {}, "Peak use of each memory"), element("table", {}, rows),
    note(`The launch reads ${formatBytes(launch.bytes_read)} of GM and writes ${formatBytes(launch.bytes_written)}. ` +
      `${formatBytes(launch.hbm_bytes)} pass between L2 and HBM.`));
}

// For each line, the time that its instructions keep each pipe busy on the mean core.
function lineTimes(launch) {
  const lines = new Map();
  for (const site of launch.sites) {
    const key = `${site.line}:${site.file}`, cores = launch.cores.filter((core) => core.kind === site.core).length;
    if (!lines.has(key)) lines.set(key, {});
    const times = lines.get(key);
    if (site.busy_us > 0) times[site.pipe] = (times[site.pipe] ?? 0) + site.busy_us / cores;
    times.S = (times.S ?? 0) + site.scalar_us / cores;
  }
  return lines;
}

function sourceSection(launch, view) {
  const lines = lineTimes(launch), total = (times) => sum(Object.values(times), (us) => us);
  const most = Math.max(...[...lines.values()].map(total));
  const tables = launch.sources.flatMap(({ file, lines: texts }) => {
    const rows = texts.map(([line, text], index) => {
      const times = lines.get(`${line}:${file}`), parts = Object.entries(times ?? {}).sort((a, b) => b[1] - a[1]);
      const tags = launch.advice.filter((each) => each.file === file && each.line === line).map((each) => element("span", { className: "tag" }, each.code));
      const row = element("tr", { className: index > 0 && texts[index - 1][0] !== line - 1 ? "gap" : "" },
        cell("number", times ? formatTime(total(times)) : ""),
        times ? bar(...parts.map(([pipe, us]) => [us / most, COLORS[pipe]])) : cell("meter"),
        cell("note", parts.filter(([, us]) => us > total(times) / 10).map(([pipe]) => pipe).join(" ")),
        cell("number note", String(line)), cell("text", tags, element("code", {}, text)));
      row.onclick = () => {
        const wasPicked = row.classList.contains("picked");
        document.querySelector(".picked")?.classList.remove("picked");
        row.classList.toggle("picked", !wasPicked);
        view.picked = wasPicked ? null : { file, line };
        view.draw();
      };
      return row;
    });
    return [element("h3", { title: file }, baseName(file)), element("div", { className: "source" }, element("table", {}, rows))];
  });
  return element("section", { className: "wide", id: "source" }, element("h2", {}, "Time per line"),
    note("How long each line keeps the pipes of the mean core busy. Pipes overlap, so lines can add up to more than the launch. Click a line to highlight it in the timeline."),
    tables);
}

function showLaunch(launch) {
  const ends = launch.tracks.map((track) => track.spans.at(-1)[1]);
  const view = new View(Math.max(launch.time_us - launch.overhead_us, ...ends));
  const timed = launch.tracks.length > 0;
  document.getElementById("launch").replaceChildren(bottleneckSection(launch), usageSection(launch),
    timed ? timelineSection(launch, view) : element("section", { className: "wide" }, element("p", { className: "capped" },
      "Detail is capped: earlier launches took all the room for timelines. Profile this launch alone to see its own. All totals are exact.")),
    sourceSection(launch, view), ...(timed ? [memorySection(launch, view)] : []), rooflineSection(launch), peakSection(launch));
  onresize = () => view.draw();
  view.draw();
}

const count = profile.rows.length;
document.getElementById("all").textContent = count === 0 ? "No kernel was launched." : count === 1 ? "" :
  `${count} launches, ${formatTime(profile.time_us)} in all`;
if (count > 1) document.getElementById("launch").before(launchesSection(profile, showLaunch));
if (count > 0) showLaunch(profile.launches[profile.slowest]);
