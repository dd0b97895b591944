// The report of a comparison: the policies ranked, and how their job times spread.

const POLICY_ROW = 34;
const QUANTILE_NAMES = [
  "5th percentile",
  "25th percentile",
  "Median",
  "75th percentile",
  "95th percentile",
  "99th percentile",
];

function policyOf(row) {
  return row.values[1];
}

function colourOf(row) {
  return colour(row.bound ? "grey" : !row.healthy ? "red" : row.best ? "green" : "sky");
}

/** What both charts have: a line for each policy, drawn by `render` from its row and a function from values to pixels. */
function policyLines(rows, valueAxisOption, extentOf, describe, render) {
  const label = (row) => policyOf(row) + (row.current ? " (current)" : row.bound ? " (bound)" : "");
  return {
    grid: { left: 150, right: 76, top: 8, bottom: 48 },
    tooltip: { formatter: ({ dataIndex }) => describe(rows[dataIndex]) },
    xAxis: valueAxisOption,
    yAxis: {
      type: "category",
      inverse: true,
      data: rows.map(label),
      axisTick: { show: false },
      axisLabel: { color: colour("text"), width: 138, overflow: "truncate" },
    },
    dataZoom: { type: "inside", xAxisIndex: 0, filterMode: "none", zoomOnMouseWheel: "ctrl" },
    series: {
      type: "custom",
      encode: { x: [1, 2], y: 0 },
      data: rows.map((row, index) => [index, ...extentOf(row)]),
      renderItem: ({ dataIndex, coordSys }, api) => {
        const xOf = (value) =>
          Math.min(Math.max(api.coord([value, dataIndex])[0], coordSys.x), coordSys.x + coordSys.width);
        const y = api.coord([1, dataIndex])[1];
        const target = {
          type: "rect",
          shape: { x: coordSys.x, y: y - POLICY_ROW / 2, width: coordSys.width, height: POLICY_ROW },
          style: { fill: "transparent" },
        };
        return { type: "group", children: [...render(rows[dataIndex], xOf, y), target] };
      },
    },
  };
}

function block(from, to, y, height, fill) {
  return {
    type: "rect",
    silent: true,
    shape: { x: from, y: y - height / 2, width: Math.max(to - from, 1.5), height },
    style: { fill },
  };
}

function whisker(from, to, y) {
  const ink = colour("text");
  return [block(from, to, y, 1.5, ink), block(from, from, y, 9, ink), block(to, to, y, 9, ink)];
}

function rankingOption(rows, metric) {
  const unit = unitFor(metric.kind, largest(rows.map((row) => row.estimates[metric.index][0] ?? 0)));
  const scaled = (row) =>
    row.estimates[metric.index].map((value) => (value ?? row.estimates[metric.index][0] ?? 0) / unit.size);
  const render = (row, xOf, y) => {
    const [mean, low, high] = scaled(row).map(xOf);
    const text = spell(row.estimates[metric.index], formatOf(metric))[0];
    return [
      block(xOf(0), mean, y, 18, colourOf(row)),
      ...(high - low > 1 ? whisker(low, high, y) : []),
      {
        type: "text",
        silent: true,
        style: {
          text,
          x: high + 8,
          y,
          verticalAlign: "middle",
          fill: colour("text"),
          fontFamily: fontFamily(),
          fontSize: 12,
        },
      },
    ];
  };
  const axis = valueAxis(capital(metric.label), unit, 30, { min: 0 });
  return policyLines(
    rows,
    axis,
    (row) => scaled(row).slice(1),
    (row) => rowTip(policyOf(row), row, metric),
    render,
  );
}

function spreadOption(rows) {
  const times = rows.flatMap((row) => row.quantiles).filter((time) => time !== null);
  const [least, most] = [Math.max(1, Math.min(...times)), largest(times)];
  const isWide = most > 50 * least;
  const unit = unitFor("time", isWide ? 1000 : most);
  const scaled = (row) => row.quantiles.map((time) => Math.max(time ?? least, isWide ? 1 : 0) / unit.size);
  const render = (row, xOf, y) => {
    if (row.quantiles[0] === null) return [];
    const [p5, p25, median, p75, p95, p99] = scaled(row).map(xOf);
    const tail = { type: "circle", silent: true, shape: { cx: p99, cy: y, r: 3 }, style: { fill: colour("text") } };
    return [
      ...whisker(p5, p95, y),
      block(p25, p75, y, 18, colourOf(row)),
      block(median, median, y, 18, colour("text")),
      tail,
    ];
  };
  const describe = (row) =>
    tip(
      policyOf(row),
      row.quantiles.map((time, i) => time !== null && [QUANTILE_NAMES[i], duration(time)]),
    );
  const axis = valueAxis(
    isWide ? "Job time, on a log scale" : "Job time",
    unit,
    30,
    isWide ? { type: "log" } : { min: 0 },
  );
  return policyLines(rows, axis, (row) => [scaled(row)[0], scaled(row).at(-1)], describe, render);
}

function workloadSection(name, rows, verdict, index, data) {
  let metric = data.metrics[0];
  const height = rows.length * POLICY_ROW + 56;
  const ranking = new Chart(`ranking-${index}`, "The policies, best first", height, () =>
    rankingOption(ranked(rows, metric), metric),
  );
  const spread = new Chart(`spread-${index}`, "The spread of job times under each policy", height, () =>
    spreadOption(ranked(rows, metric)),
  );
  const choose = (chosen) => {
    metric = chosen;
    [ranking, spread].forEach((chart) => chart.draw());
  };
  const titled = (title, note, chart) => el("div", el("h3", title), el("p.note", note), chart.element);
  return section(
    name,
    metricMenu(data, choose),
    el("p.lead", verdict),
    el(
      "div.pair",
      titled("Ranking", `Means, with ${intervalName(data)}.`, ranking),
      titled("Job times", "Median, middle half, 5th to 95th percentile, and a dot at the 99th.", spread),
    ),
    ...resultsTable(rows, [{ title: "Policy", cell: policyOf }], data),
    el("p.note", "free-remote is no policy: it is no-delay with free remote reads, which bounds what locality can gain."),
  );
}

function overallSection(data) {
  const change = (metric) => ({
    title: capital(metric.label),
    style: ".number",
    cell: (row) => (row.ratios[metric.index] === null ? "–" : signed(row.ratios[metric.index] - 1)),
  });
  const rows = [...data.overall].sort((a, b) => (a.ratios[0] ?? Infinity) - (b.ratios[0] ?? Infinity));
  return section(
    "Over all workloads",
    null,
    el("p.note", "The geometric mean of each policy's change from a workload's own policy."),
    table(
      [
        { title: "Policy", cell: (row) => [row.policy, row.bound && el("span.tag.note", "bound")] },
        ...data.metrics.filter((metric) => metric.kind === "time").map(change),
      ],
      rows,
    ),
  );
}

show((data) => {
  numberMetrics(data);
  const names = [...new Set(data.rows.map((row) => row.values[0]))];
  const rowsOf = (name) => data.rows.filter((row) => row.values[0] === name);
  return [
    names.length > 1 && overallSection(data),
    ...names.map((name, index) =>
      workloadSection(names.length > 1 ? name : "Result", rowsOf(name), data.verdicts[index], index, data),
    ),
  ];
});
