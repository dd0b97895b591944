// The report of one run.

const CORE_USES = [
  { label: "useful", colour: "blue" },
  { label: "wasted", colour: "ink" },
  WAITING,
  { label: "idle for lack of work", colour: "grey" },
];

const PATH_PARTS = [
  { label: "waiting for executors", colour: "red" },
  { label: "behind other stages", colour: "amber" },
  { ...WAITING, label: "waiting for locality" },
  { label: "running earlier waves", colour: "blue" },
  { label: "running its last task", colour: "sky" },
  { label: "not yet submitted", colour: "grey" },
];

function withValues(parts, values) {
  return parts.map((part, i) => ({ ...part, value: values[i] }));
}

function findingsSection({ verdict, findings }) {
  const finding = ({ title, evidence, advice, settings, result, helps, command }) =>
    el(
      "div.finding",
      el("h3", title),
      el("p", evidence),
      el(
        "p",
        advice,
        settings.flatMap((setting) => [" ", el("code", setting)]),
      ),
      result && el(helps ? "p.good" : command ? "p.note" : "p.bad", result),
      command && el("pre", command),
    );
  const none = findings.length === 0 && el("p.note", "Nothing else stands out in this run.");
  return section("Findings", null, el("p.lead", verdict), findings.map(finding), none);
}

function mixSection(title, parts, describe) {
  const total = sum(parts.map((part) => part.value));
  const noted = parts
    .filter((part) => part.value > 0)
    .map((part) => ({ ...part, note: `${percent(part.value / total)} · ${describe(part.value)}` }));
  return section(title, null, total > 0 ? [mix(parts), legend(noted)] : el("p.note", "None."));
}

function pathSection({ steps, omitted }, clock) {
  if (steps.length === 0) return null;
  const longest = largest(steps.map((step) => step.millis));
  const bar = (step) => {
    const element = mix(withValues(PATH_PARTS, step.parts));
    element.style.width = `${Math.max(1, (100 * step.millis) / longest)}%`;
    return element;
  };
  const columns = [
    { title: "Step", cell: (step) => button("button.link", step.label, () => clock.zoomTo(step.from, step.to)) },
    { title: "From", style: ".number", cell: (step) => duration(step.from) },
    { title: "Took", style: ".number", cell: (step) => duration(step.millis) },
    { title: "Time spent", style: ".wide", cell: bar },
    { title: "Bound by", cell: (step) => step.bound },
  ];
  return section(
    "Critical path",
    null,
    el("p.note", `The chain of stages that ended last. Choose a step to see it in the timeline. ${omitted}`),
    table(columns, steps),
    legend(PATH_PARTS.filter((_, i) => steps.some((step) => step.parts[i] > 0))),
  );
}

/** Means over slices of time, as filled steps. Each part is drawn up to its `top`, over those that come after it. */
function loadChart(id, title, kind, parts, sliceMillis, clock) {
  const unit = unitFor(kind, largest(parts.at(-1).top));
  const points = (values) =>
    [...values, values.at(-1)].map((value, i) => [(i * sliceMillis) / clock.unit.size, value / unit.size]);
  const describe = ([{ dataIndex }]) =>
    tip(
      `${instant(dataIndex * sliceMillis)} to ${instant((dataIndex + 1) * sliceMillis)}`,
      parts.map((part) => [part.label, quantity(kind, part.value[dataIndex] ?? part.value.at(-1))]),
    );
  const series = (part) => ({
    type: "line",
    step: "end",
    symbol: "none",
    silent: true,
    lineStyle: { width: 0 },
    areaStyle: { color: fillOf(part), opacity: 1 },
    data: points(part.top),
  });
  const option = () => ({
    tooltip: { trigger: "axis", formatter: describe },
    yAxis: valueAxis(title, unit, 56, { splitNumber: 3, minInterval: kind === "number" ? 1 : 0 }),
    series: parts.map(series).reverse(),
  });
  return [legend(parts), clock.chart(id, `${title} over time`, 190, option)];
}

function stacked(parts) {
  let top = [];
  return parts.map((part) => ({ ...part, top: (top = part.value.map((value, i) => value + (top[i] ?? 0))) }));
}

function loadSection(load, clock) {
  const cores = withValues([{ label: "busy", colour: "blue" }, ...CORE_USES.slice(2)], load.cores);
  const [hosts, racks] = load.network;
  const inside = hosts.map((rate, i) => Math.max(0, rate - racks[i]));
  const links = withValues(
    [
      { label: "between racks", colour: "red" },
      { label: "inside racks", colour: "amber" },
    ],
    [racks, inside],
  );
  return section(
    "Utilisation and network load",
    null,
    el("p.note", `Means over slices of ${duration(load.sliceMillis)}. These charts zoom with the timeline.`),
    ...loadChart("cores", "Cores", "number", stacked(cores), load.sliceMillis, clock),
    largest(hosts) > 0
      ? loadChart("network", "Network", "rate", stacked(links), load.sliceMillis, clock)
      : el(
          "p.note",
          load.hasNetwork
            ? "No data crossed the network."
            : "No network is simulated: what a remote read costs comes from the log, or from model.slowdown.",
        ),
  );
}

function recordedSection(rows) {
  const columns = [
    { title: "", cell: (row) => row.label },
    { title: "Recorded", style: ".number", cell: (row) => row.recorded },
    { title: "Replayed", style: ".number", cell: (row) => row.replayed },
    { title: "Difference", style: ".number", cell: (row) => row.difference },
  ];
  return section("Recorded beside replayed", null, table(columns, rows));
}

show((data) => {
  const clock = new Clock(data.start, largest(data.timelines.map((timeline) => timeline.end)));
  return [
    figures(data.figures),
    findingsSection(data),
    data.recorded && recordedSection(data.recorded),
    timelineSection(data.timelines, clock),
    el(
      "div.pair",
      mixSection("Core time", withValues(CORE_USES, data.coreTime), (millis) => quantity("coreTime", millis)),
      mixSection("Locality", withValues(LOCALITIES, data.locality), (tasks) => count(tasks, "task")),
    ),
    pathSection(data.path, clock),
    loadSection(data.load, clock),
    graphSection(data.graphs),
  ];
});
