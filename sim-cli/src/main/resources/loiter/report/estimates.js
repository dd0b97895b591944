// What the reports of sweep, tune and compare share. An estimate is [mean, low, high]; any of them may be null.

const MOST_TABLE_ROWS = 200;

function signed(change) {
  return Math.abs(change) < 0.0005 ? "0%" : (change < 0 ? "−" : "+") + percent(Math.abs(change));
}

/** An estimate's mean, and its interval where that says more. */
function spell([mean, low, high], format) {
  if (mean === null) return ["–", ""];
  return [format(mean), low === null || format(low) === format(high) ? "" : `${format(low)} to ${format(high)}`];
}

function sentence(estimate, format) {
  const [mean, interval] = spell(estimate, format);
  return interval ? `${mean} (${interval})` : mean;
}

function formatOf(metric) {
  return (value) => quantity(metric.kind, value);
}

function intervalName(data) {
  return data.isRange ? "the range in which a real run should fall" : "95% intervals over the seeds";
}

function rowTip(title, row, metric) {
  return tip(title, [
    [capital(metric.label), sentence(row.estimates[metric.index], formatOf(metric))],
    !row.current && ["Against the current", sentence(row.changes[metric.index], signed)],
    ["Seeds", `${row.seeds}`],
    tagsOf(row).length > 0 && [
      "Note",
      tagsOf(row)
        .map(([text]) => text)
        .join(", "),
    ],
  ]);
}

/** A row can be ahead on average and yet not clearly better than the next. */
function bestLabel(row) {
  return row.wins ? "best" : "best mean";
}

function tagsOf(row) {
  return [
    row.best && [bestLabel(row), ".good"],
    row.current && ["current", ".note"],
    row.bound && ["bound", ".note"],
    !row.healthy && ["jobs failed", ".bad"],
    row.healthy && !row.allowed && ["misses a requirement", ".bad"],
  ].filter(Boolean);
}

/** The rows from best to worst by a metric. Those that cannot win come last. */
function ranked(rows, metric) {
  const loss = (row) => (row.estimates[metric.index][0] ?? Infinity) * (metric.isHigherBetter ? -1 : 1);
  const unfit = (row) => Number(!row.healthy || !row.allowed);
  return [...rows].sort((a, b) => unfit(a) - unfit(b) || loss(a) - loss(b) || Number(b.best) - Number(a.best));
}

function resultsTable(rows, keyColumns, data) {
  const [objective, ...others] = data.metrics;
  const withInterval = ([mean, interval], style = "") => [
    el(`span${style}`, mean),
    interval && el("div.note", interval),
  ];
  const change = (row) => {
    const [, low, high] = row.changes[0];
    const style =
      low > 0 || (high !== null && high < 0) ? (low > 0 === objective.isHigherBetter ? ".good" : ".bad") : "";
    return row.current ? "" : withInterval(spell(row.changes[0], signed), style);
  };
  const tags = (row) => tagsOf(row).map(([text, style]) => el(`span.tag${style}`, text));
  const meanOf = (metric) => ({
    title: capital(metric.label),
    style: ".number",
    cell: (row) => spell(row.estimates[metric.index], formatOf(metric))[0],
  });
  const columns = [
    ...keyColumns,
    { title: "", cell: tags },
    {
      title: capital(objective.label),
      style: ".number",
      cell: (row) => withInterval(spell(row.estimates[0], formatOf(objective))),
    },
    { title: "Against the current", style: ".number", cell: change },
    ...others.slice(0, 6 - Math.min(keyColumns.length, 4)).map(meanOf),
  ];
  const shown = ranked(rows, objective).slice(0, MOST_TABLE_ROWS);
  const rest =
    shown.length < rows.length
      ? ` These are the best ${shown.length} of ${count(rows.length, "row")}; summary.csv has all.`
      : "";
  return [
    el(
      "p.note",
      `Best first, with ${intervalName(data)}. Changes are paired seed by seed, and coloured where their interval leaves out zero.${rest}`,
    ),
    table(columns, shown),
  ];
}

function numberMetrics(data) {
  data.metrics.forEach((metric, index) => (metric.index = index));
}

function metricMenu(data, onChange) {
  return menu(
    "Metric",
    data.metrics.map((metric) => metric.label),
    0,
    (index) => onChange(data.metrics[index]),
  );
}
