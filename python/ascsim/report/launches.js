// The table of launches. A click on a heading sorts by it, and a click on a row calls `show` with that launch.
function launchesSection(profile, show) {
  const MAX_ROWS = 1000;
  const columns = [
    { title: "#", value: (row) => row.number, isNumber: true },
    { title: "Kernel", value: (row) => row.kernel },
    { title: "Launched at", value: (row) => `${baseName(row.file)}:${row.line}` },
    { title: "Blocks", value: (row) => row.blocks, isNumber: true, largestFirst: true },
    { title: "Time", value: (row) => row.time_us, text: formatTime, isNumber: true, largestFirst: true },
    { title: "Share", value: (row) => row.time_us / profile.time_us, text: percent, isNumber: true, largestFirst: true },
    { title: "Bound by", value: (row) => row.bound },
    { title: "Top advice", value: (row) => row.advice },
    { title: "Saves", value: (row) => row.saving_us, text: (us) => (us > 0 ? formatTime(us) : ""), isNumber: true, largestFirst: true },
  ];
  const collator = new Intl.Collator("en", { numeric: true });
  const head = element("tr", {}), body = element("tbody", {});
  let sortedBy = null, sign = 1, shown = profile.slowest;

  function tableRow(row) {
    const launch = profile.launches[row.number];
    const node = element("tr", { className: launch ? "" : "brief" }, columns.map(({ value, text = String, isNumber }) =>
      element("td", { className: isNumber ? "number" : "", title: isNumber ? "" : value(row) }, text(value(row)))));
    if (!launch) return node;
    node.tabIndex = 0;
    node.classList.toggle("shown", row.number === shown);
    node.onclick = () => {
      body.querySelector(".shown")?.classList.remove("shown");
      node.classList.add("shown");
      shown = row.number;
      show(launch);
    };
    node.onkeydown = (event) => event.key === "Enter" ? node.onclick() : undefined;
    return node;
  }

  function sortBy(column) {
    sign = column === sortedBy ? -sign : column.largestFirst ? -1 : 1;
    sortedBy = column;
    const compare = column.isNumber ? (a, b) => a - b : collator.compare;
    const rows = [...profile.rows].sort((a, b) => sign * compare(column.value(a), column.value(b)));
    body.replaceChildren(...rows.slice(0, MAX_ROWS).map(tableRow));
    columns.forEach((each, index) =>
      head.children[index].setAttribute("aria-sort", each !== column ? "none" : sign > 0 ? "ascending" : "descending"));
  }

  head.append(...columns.map((column) => element("th", { className: column.isNumber ? "number" : "" },
    element("button", { onclick: () => sortBy(column) }, column.title))));
  sortBy(columns.find((column) => column.title === "Time"));
  const detailed = Object.keys(profile.launches).length;
  return element("section", { className: "wide", id: "launches" },
    element("div", { className: "scroll" }, element("table", {}, element("thead", {}, head), body)),
    note("Click a launch to see it below, or a heading to sort.",
      profile.rows.length > MAX_ROWS && ` The table shows the first ${MAX_ROWS} in that order.`,
      profile.rows.length > detailed && ` The page has the details of ${detailed} launches; summary.json has the figures of all.`));
}
