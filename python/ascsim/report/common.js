const COLORS = { S: "#8a94a6", MTE2: "#2f7de1", MTE1: "#22a6b3", M: "#e8702a", V: "#3aa757", FIX: "#9b59d0", MTE3: "#d1539a", ALL: "#8a94a6" };
const MERGED = -1, START_UP = -2;
const INK = "#1c2330", FAINT = "#5d6879", RULE = "#e4e7ed";

// Children that are strings become text nodes, so the user's text is never parsed.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child !== null && child !== false));
  return node;
}

const note = (...children) => element("p", { className: "note" }, ...children);
const percent = (share) => `${Math.round(100 * share)}%`;
const baseName = (file) => file.split(/[\\/]/).pop();
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

function formatTime(us, digits = 3) {
  const [value, unit] = us >= 1e6 ? [us / 1e6, "s"] : us >= 1e3 ? [us / 1e3, "ms"] : us >= 1 || us === 0 ? [us, "µs"] : [us * 1e3, "ns"];
  return `${Number(value.toPrecision(digits))} ${unit}`;
}

function formatBytes(bytes) {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toPrecision(3))} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

function swatch(color) {
  return element("span", { className: "key", style: `background:${color}` });
}

// Parts are [share, colour].
function bar(...parts) {
  const pieces = parts.map(([share, color]) => element("div", { style: `width:${100 * share}%;background:${color}` }));
  return element("td", { className: "meter" }, element("div", { className: "bar" }, pieces));
}

function showTip(event, lines) {
  const tip = document.getElementById("tip");
  tip.hidden = !lines;
  if (!lines) return;
  tip.textContent = lines.join("\n");
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 4)}px`;
}

function describeSite(launch, site) {
  const lines = launch.sources.find((source) => source.file === site.file).lines;
  const text = lines.find(([number]) => number === site.line)?.[1] ?? "";
  return `${baseName(site.file)}:${site.line}  ${text.trim()}`;
}

// The time range in view, which the timeline and the memory map share.
class View {
  constructor(total) {
    Object.assign(this, { total, from: 0, to: total, charts: [], picked: null });
  }

  show(from, to) {
    const length = Math.min(this.total, Math.max(to - from, 0.002));
    this.from = Math.max(0, Math.min(from, this.total - length));
    this.to = this.from + length;
    this.draw();
  }

  zoom(factor, at = (this.from + this.to) / 2) {
    this.show(at - (at - this.from) * factor, at + (this.to - at) * factor);
  }

  draw() {
    for (const chart of this.charts) chart.draw();
  }
}

// A canvas with a time axis. `paint` draws, `height` sizes it, and `inspect(time, y)` gives the lines of a tooltip.
class TimeChart {
  static AXIS = 20;

  constructor(view, gutter, { height, paint, inspect }) {
    Object.assign(this, { view, gutter, height, paint, canvas: element("canvas", {}) });
    view.charts.push(this);
    const canvas = this.canvas;
    canvas.onwheel = (event) => {
      if (event.offsetX < gutter) return;
      event.preventDefault();
      view.zoom(Math.exp(event.deltaY / 400), this.timeAt(event.offsetX));
    };
    canvas.onpointerdown = (event) => (this.held = this.timeAt(event.offsetX));
    canvas.onpointermove = (event) => {
      const time = this.timeAt(event.offsetX);
      if (event.buttons && this.held !== undefined) view.show(view.from + this.held - time, view.to + this.held - time);
      showTip(event, !event.buttons && event.offsetX >= gutter && inspect(time, event.offsetY));
    };
    canvas.onpointerleave = (event) => showTip(event, null);
    canvas.ondblclick = () => view.show(0, view.total);
  }

  get scale() {
    return (this.width - this.gutter) / (this.view.to - this.view.from);
  }

  timeAt(x) {
    return this.view.from + (x - this.gutter) / this.scale;
  }

  // The left edge and width of a time range, clipped to the view.
  place(start, end) {
    const scale = this.scale, left = Math.max(start, this.view.from);
    return [this.gutter + (left - this.view.from) * scale, (Math.min(end, this.view.to) - left) * scale];
  }

  draw() {
    const { canvas, view } = this, width = (this.width = canvas.clientWidth), height = this.height();
    canvas.style.height = `${height}px`;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: "12px system-ui, sans-serif", textBaseline: "middle" });
    const rough = 110 / this.scale, power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.8);
    for (let tick = Math.ceil(view.from / step); tick * step <= view.to; tick++) {
      const [x] = this.place(tick * step, view.to);
      pen.fillStyle = RULE;
      pen.fillRect(x, 2, 1, height);
      pen.fillStyle = FAINT;
      pen.fillText(formatTime(tick * step, 9), x + 4, 9);
    }
    this.paint(pen, this);
  }
}
