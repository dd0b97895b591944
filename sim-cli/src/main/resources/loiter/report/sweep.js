// The report of a sweep or a tuning: each metric against each varied setting.

const LINE_STYLES = [
  { colour: "blue", symbol: "circle" },
  { colour: "red", symbol: "rect" },
  { colour: "green", symbol: "triangle" },
  { colour: "purple", symbol: "diamond" },
  { colour: "amber", symbol: "roundRect" },
];

/** Gives each row, and the unchanged input, its place on every axis: -1 where its value is not among the points. */
function locate(data) {
  let firstKey = 0;
  for (const axis of data.axes) {
    const [from, to] = [firstKey, (firstKey += axis.keys.length)];
    const places = new Map(axis.points.map((point, place) => [point, place]));
    axis.name = axis.keys.join(":");
    axis.pointOf = (row) => row.values.slice(from, to).join(":");
    axis.placeOf = (row) => places.get(axis.pointOf(row)) ?? -1;
  }
}

function marksOf(row) {
  return [row.best && bestLabel(row), row.current && "current"].filter(Boolean).join(", ");
}

function settingsOf(row, axes) {
  return axes.map((axis) => `${axis.name}=${axis.pointOf(row)}`).join(", ");
}

/** The lines to draw along an axis: one for each value of a small second axis, or else the one through the best row. */
function linesAlong(axis, axes, data) {
  const others = axes.filter((other) => other !== axis);
  const through = (anchor) => {
    const rows = [];
    data.rows
      .filter((row) => others.every((other) => other.placeOf(row) === other.placeOf(anchor)))
      .forEach((row) => (rows[axis.placeOf(row)] = row));
    return { label: settingsOf(anchor, others), rows: Array.from(axis.points, (_, place) => rows[place]) };
  };
  const anchors =
    others.length === 1 && others[0].points.length <= LINE_STYLES.length
      ? others[0].points.map((_, place) => data.rows.find((row) => others[0].placeOf(row) === place))
      : [data.rows.find((row) => row.best) ?? data.rows[0], data.rows.find((row) => row.current)];
  const lines = new Map(
    anchors
      .filter(Boolean)
      .map(through)
      .map((line) => [line.label, line]),
  );
  return [...lines.values()].map((line, i) => ({ ...line, ...LINE_STYLES[i] }));
}

/** How far the objective moves along an axis. */
function influence(axis, axes, data) {
  const range = (line) => {
    const means = line.rows.filter(Boolean).map((row) => row.estimates[0][0] ?? 0);
    return largest(means) - Math.min(...means);
  };
  return largest(linesAlong(axis, axes, data).map(range));
}

function lineSeries(line, metric, unit, markCount) {
  const part = (which) => line.rows.map((row) => (row?.estimates[metric.index][which] ?? NaN) / unit.size);
  const [means, lows, highs] = [0, 1, 2].map(part);
  const known = means.map((_, place) => place).filter((place) => !isNaN(lows[place]));
  const band = (_, api) => ({
    type: "polygon",
    shape: {
      points: [
        ...known.map((place) => api.coord([place, highs[place]])),
        ...known.map((place) => api.coord([place, lows[place]])).reverse(),
      ],
    },
    style: { fill: colour(line.colour), opacity: 0.2 },
  });
  const point = (mean, place) => {
    const row = line.rows[place];
    if (!row) return { value: null };
    const marks = marksOf(row);
    const fit = row.healthy && row.allowed;
    return {
      value: mean,
      symbol: fit ? line.symbol : `empty${capital(line.symbol)}`,
      symbolSize: marks ? 13 : markCount > 40 ? 3 : 7,
      itemStyle: marks ? { borderColor: colour("text"), borderWidth: 2 } : {},
      label: {
        show: marks !== "",
        formatter: () => marks,
        color: colour("text"),
        fontWeight: 600,
        textBorderColor: colour("card"),
        textBorderWidth: 3,
        position: "top",
      },
    };
  };
  const extent =
    known.length > 0
      ? [[known[0], Math.min(...known.map((place) => lows[place])), largest(known.map((place) => highs[place]))]]
      : [];
  return [
    {
      type: "custom",
      clip: true,
      silent: true,
      tooltip: { show: false },
      encode: { x: 0, y: [1, 2] },
      data: extent,
      renderItem: band,
    },
    { type: "line", color: colour(line.colour), connectNulls: true, showAllSymbol: true, data: means.map(point) },
  ];
}

function lineChart(id, axis, lines, metricOf, data) {
  return new Chart(id, `A metric against ${axis.name}`, 300, () => {
    const metric = metricOf();
    const unchanged = data.unchanged.estimates[metric.index][0];
    const top = largest(lines.flatMap((line) => line.rows.map((row) => row?.estimates[metric.index][0] ?? 0)));
    const unit = unitFor(metric.kind, top);
    const describe = ([{ axisValue }]) => {
      const place = axis.points.indexOf(axisValue);
      const found = lines.filter((line) => line.rows[place]);
      if (found.length === 1) return rowTip(settingsOf(found[0].rows[place], data.axes), found[0].rows[place], metric);
      return tip(
        `${axis.name}=${axisValue}`,
        found.map((line) => [line.label, sentence(line.rows[place].estimates[metric.index], formatOf(metric))]),
      );
    };
    const level = {
      type: "line",
      silent: true,
      symbol: "none",
      data: axis.points.map(() => unchanged / unit.size),
      lineStyle: { color: colour("muted"), type: "dashed", width: 1 },
    };
    return {
      grid: { left: 64, right: 20, top: 28, bottom: 48 },
      tooltip: { trigger: "axis", formatter: describe },
      xAxis: {
        type: "category",
        name: axis.name,
        nameGap: 30,
        data: axis.points,
        axisTick: { alignWithLabel: true },
        axisLabel: { width: 110, overflow: "truncate", interval: axis.points.length <= 12 ? 0 : "auto" },
      },
      yAxis: valueAxis(capital(metric.label), unit, 46, { min: 0, max: metric.kind === "share" ? 100 : null }),
      dataZoom: { type: "inside", filterMode: "none", zoomOnMouseWheel: "ctrl" },
      series: [
        ...(unchanged === null ? [] : [level]),
        ...lines.flatMap((line) => lineSeries(line, metric, unit, axis.points.length)),
      ],
    };
  });
}

function axisSection(axis, axes, index, data) {
  const lines = linesAlong(axis, axes, data);
  const locality = data.metrics.find((metric) => metric.name === "local_share" && metric.index > 0);
  let chosen = data.metrics[0];
  const main = lineChart(`metric-${index}`, axis, lines, () => chosen, data);
  const second = locality && lineChart(`locality-${index}`, axis, lines, () => locality, data);
  const choose = (metric) => {
    chosen = metric;
    main.draw();
  };
  const current = axis.pointOf(data.unchanged);
  const hollow = lines.some((line) => line.rows.some((row) => row && !(row.healthy && row.allowed)));
  return section(
    `Against ${axis.name}`,
    metricMenu(data, choose),
    el(
      "p.note",
      `Bands are ${intervalName(data)}. The dashed line is the input as it is${/^:*$/.test(current) ? "" : `, with ${current}`}.`,
      hollow && " Hollow points miss a requirement or have jobs that failed.",
    ),
    axes.length > 1 && legend(lines),
    el("div.pair", main.element, second?.element),
  );
}

/** The first two axes. Where there are more, a cell shows its best row. */
function heatSection(axes, data) {
  const [across, down] = axes.slice(0, 2).sort((a, b) => b.points.length - a.points.length);
  let metric = data.metrics[0];
  const option = (width) => {
    const cells = new Map();
    for (const row of ranked(data.rows, metric).filter((each) => each.estimates[metric.index][0] !== null)) {
      const cell = `${across.placeOf(row)} ${down.placeOf(row)}`;
      if (!cells.has(cell) || row.best || (row.current && !cells.get(cell).best)) cells.set(cell, row);
    }
    // Marked cells go last, so that no neighbour covers their frames.
    const rows = [...cells.values()].sort((a, b) => marksOf(a).length - marksOf(b).length);
    const means = rows.map((row) => row.estimates[metric.index][0]);
    const most = largest(means);
    const least = means.reduce((a, b) => Math.min(a, b), most);
    const roomy = width / across.points.length > 72 && down.points.length <= 14;
    const cell = (row, i) => {
      const marks = marksOf(row);
      const text = quantity(metric.kind, means[i]) + (row.healthy && row.allowed ? "" : " ✕");
      return {
        value: [across.placeOf(row), down.placeOf(row), means[i]],
        itemStyle: marks
          ? { borderColor: colour(row.best ? "green" : "text"), borderWidth: 3 }
          : { borderColor: colour("card"), borderWidth: roomy ? 1 : 0 },
        label: {
          show: roomy || marks !== "",
          formatter: () => [roomy && text, marks].filter(Boolean).join("\n"),
          fontWeight: marks ? 700 : 400,
          lineHeight: 15,
          color: colour(means[i] - least > (most - least) / 2 ? "card" : "text"),
        },
      };
    };
    const categories = (axis, nameGap) => ({
      type: "category",
      name: axis.name,
      nameGap,
      data: axis.points,
      axisTick: { show: false },
      axisLabel: { width: 70, overflow: "truncate" },
    });
    return {
      grid: { left: 104, right: 110, top: 10, bottom: 48 },
      tooltip: {
        formatter: ({ dataIndex }) => rowTip(settingsOf(rows[dataIndex], data.axes), rows[dataIndex], metric),
      },
      xAxis: categories(across, 30),
      yAxis: categories(down, 84),
      visualMap: {
        min: least,
        max: most > least ? most : least + 1,
        right: 8,
        top: "middle",
        hoverLink: false,
        text: [most, least].map(formatOf(metric)),
        textStyle: { color: colour("muted") },
        inRange: { color: [colour("heat-low"), colour("heat-high")] },
      },
      series: { type: "heatmap", progressive: 0, data: rows.map(cell) },
    };
  };
  const chart = new Chart(
    "heat",
    `A metric by ${across.name} and ${down.name}`,
    Math.max(260, Math.min(down.points.length * 44, 520) + 60),
    option,
  );
  const choose = (chosen) => {
    metric = chosen;
    chart.draw();
  };
  const notes = [
    axes.length > 2 && "A cell that is not marked shows the best that was tried for the other settings.",
    data.kind === "tune" && "Empty cells were not tried.",
    data.rows.some((row) => !row.healthy || !row.allowed) && "✕ misses a requirement or has jobs that failed.",
  ];
  return section(
    "Two settings together",
    metricMenu(data, choose),
    el("p.note", notes.filter(Boolean).join(" ")),
    chart.element,
  );
}

show((data) => {
  numberMetrics(data);
  locate(data);
  const varied = data.axes.filter((axis) => axis.points.length > 1);
  if (varied.length > 2) {
    const influences = new Map(varied.map((axis) => [axis, influence(axis, varied, data)]));
    varied.sort((a, b) => influences.get(b) - influences.get(a));
  }
  const axes = varied.length > 0 ? varied : data.axes.slice(0, 1);
  const keyColumns = data.axes.map((axis) => ({ title: axis.name, cell: axis.pointOf }));
  return [
    section(
      "Result",
      null,
      el("p.lead", data.verdicts[0]),
      data.confLines.length > 0 && el("pre", data.confLines.join("\n")),
    ),
    axes.length > 1 && heatSection(axes, data),
    ...axes.map((axis, index) => axisSection(axis, axes, index, data)),
    section("Every combination", null, ...resultsTable(data.rows, keyColumns, data)),
  ];
});
