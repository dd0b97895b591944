// The executors over time: a box for each task or, in a large run, the mix of tasks in each slice of time.

const UNSUCCESSFUL = { label: "failed or killed", colour: "ink" };
const TASK_KINDS = [...LOCALITIES, UNSUCCESSFUL];
const WAITING = { label: "idle for locality", colour: "purple", hatched: true };
const HELD = { label: "idle", colour: "line" };
// Keeps the stripes out of the gaps between tasks.
const UNDER_TASK = { colour: "card" };

// A whole layer of boxes is one shape, which draws far faster than an element for each.
echarts.graphic.registerShape(
  "boxes",
  echarts.graphic.extendShape({
    shape: { boxes: [] },
    buildPath(path, { boxes }) {
      for (let i = 0; i < boxes.length; i += 4) path.rect(boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3]);
    },
  }),
);

/** Collects the boxes of one row, in a layer for each kind of part, and leaves out what is not in view. */
class RowPainter {
  constructor(view, top, height) {
    Object.assign(this, { view, top, height, layers: new Map() });
  }

  /** Paints from one time to another, between two heights that are shares of the row's, from its top. */
  box(part, from, to, upper, lower, gap = 0) {
    const { view } = this;
    if (to < view.from || from > view.to) return;
    const left = view.left + (Math.max(from, view.from) - view.from) / view.millisPerPixel;
    const width = (Math.min(to, view.to) - Math.max(from, view.from)) / view.millisPerPixel;
    const height = (lower - upper) * this.height;
    if (!this.layers.has(part)) this.layers.set(part, []);
    this.layers
      .get(part)
      .push(
        left,
        this.top + upper * this.height,
        width > 4 ? width - gap : Math.max(width, gap * 0.6),
        height > 4 ? height - gap : height,
      );
  }
}

/** One row for each executor, with a lane for each task that it runs at once. */
class TaskRows {
  constructor(timeline) {
    this.timeline = timeline;
    this.rows = timeline.executors.map((executor) => ({
      ...executor,
      label: `${executor.id} · ${executor.host}`,
      tasks: [],
      laneEnds: [],
    }));
    const tasks = timeline.tasks.map(
      ([row, start, millis, locality, outcome, stage, partition, attempt, speculative]) => {
        const kind = timeline.outcomes[outcome] === "success" ? LOCALITIES[locality] : UNSUCCESSFUL;
        return { row, start, end: start + millis, kind, locality, outcome, stage, partition, attempt, speculative };
      },
    );
    for (const task of tasks.sort((a, b) => a.start - b.start || a.end - b.end)) {
      const row = this.rows[task.row];
      const free = row.laneEnds.findIndex((end) => end <= task.start);
      task.lane = free < 0 ? row.laneEnds.length : free;
      row.laneEnds[task.lane] = task.end;
      row.tasks.push(task);
    }
    this.rows.forEach((row) => (row.lanes = Math.max(row.slots, row.laneEnds.length, 1)));
    this.parts = new Set([...tasks.map((task) => task.kind), HELD]);
    if (timeline.waits.some((waits) => waits.length > 0)) this.parts.add(WAITING);
    this.axisName = "Executor";
    this.rowHeight = Math.max(22, 6 * largest(this.rows.map((row) => row.lanes)));
    this.note = "A box for each task. Stripes mark the cores that were free while some task waited for a better place.";
  }

  paint(row, painter) {
    painter.box(HELD, row.from, row.to, 0, 1);
    for (const [from, to] of this.waitsAt(row.app, painter.view.millisPerPixel)) {
      if (from < row.to && to > row.from) painter.box(WAITING, Math.max(from, row.from), Math.min(to, row.to), 0, 1);
    }
    for (const task of row.tasks) {
      painter.box(UNDER_TASK, task.start, task.end, task.lane / row.lanes, (task.lane + 1) / row.lanes);
      painter.box(task.kind, task.start, task.end, task.lane / row.lanes, (task.lane + 1) / row.lanes, 1);
    }
  }

  /** An application's waits. Those that end in the same pixel are joined into one that is as long as they are together. */
  waitsAt(app, millisPerPixel) {
    const joined = [];
    for (const [from, to] of this.timeline.waits[app] ?? []) {
      const last = joined.at(-1);
      if (last && to - last[0] < millisPerPixel) last[1] += to - from;
      else joined.push([from, to]);
    }
    return joined;
  }

  describe(row, time, depth, millisPerPixel) {
    const lane = Math.min(Math.floor(depth * row.lanes), row.lanes - 1);
    const near = (slack) =>
      row.tasks.find((task) => task.lane === lane && task.start - slack <= time && time <= task.end + slack);
    const task = near(0) ?? near(millisPerPixel);
    const place = ["Executor", `${row.id} on ${row.host}${row.rack ? `, rack ${row.rack}` : ""}`];
    if (!task)
      return tip(this.idleness(row, time), [
        ["At", instant(time)],
        place,
        time > row.to && row.removal && ["Reason", row.removal],
      ]);
    return tip(`Task ${task.partition} of ${this.timeline.stages[task.stage]}`, [
      ["Locality", LOCALITIES[task.locality].label],
      ["Ran", `${instant(task.start)} to ${instant(task.end)}`],
      ["Took", duration(task.end - task.start)],
      place,
      task.attempt > 0 && ["Attempt", `${task.attempt}${task.speculative ? ", a speculative copy" : ""}`],
      task.kind === UNSUCCESSFUL && ["Outcome", this.timeline.outcomes[task.outcome]],
    ]);
  }

  idleness(row, time) {
    if (time < row.from) return "Not started yet";
    if (time > row.to) return "Gone";
    const waits = this.timeline.waits[row.app] ?? [];
    return waits.some(([from, to]) => from <= time && time < to) ? "Free while a task waited for locality" : "Idle";
  }
}

/** One row for each group of executors, filled in each slice of time by the shares of its cores. */
class SliceRows {
  constructor(timeline) {
    this.slice = timeline.sliceMillis;
    this.full = timeline.full;
    this.rows = timeline.groups.map((group) => {
      const [first, last] = group.ends;
      return group.executors === 1
        ? { ...group, label: `${first.id} · ${first.host}`, description: `Executor ${first.id} on ${first.host}` }
        : {
            ...group,
            label: `${first.id} – ${last.id}`,
            description: `${count(group.executors, "executor")}, from ${first.id} on ${first.host} to ${last.id} on ${last.host}`,
          };
    });
    this.stack = [...TASK_KINDS, WAITING, HELD];
    this.parts = new Set(this.stack.filter((_, layer) => this.rows.some((row) => row.layers[layer].length > 0)));
    const size = largest(this.rows.map((row) => row.executors));
    this.axisName = size > 1 ? "Executors" : "Executor";
    this.rowHeight = 22;
    this.note =
      `Too large to draw task by task, so all ${count(timeline.taskCount, "task")} are added up: ` +
      `each row shows what ${size > 1 ? `up to ${size} executors'` : "an executor's"} cores did in slices of ${duration(this.slice)}.`;
  }

  paint(row, painter) {
    const { from, to, millisPerPixel } = painter.view;
    const stride = Math.ceil((2 * millisPerPixel) / this.slice);
    const first = Math.floor(from / this.slice / stride) * stride;
    const slices = largest(row.layers.map((layer) => layer.length));
    for (let slice = first; slice * this.slice < to && slice < slices; slice += stride) {
      const end = Math.min(slice + stride, slices);
      let level = 1;
      row.layers.forEach((layer, i) => {
        let share = 0;
        for (let each = slice; each < end; each++) share += (layer[each] ?? 0) / (end - slice) / this.full;
        if (share > 0)
          painter.box(this.stack[i], slice * this.slice, end * this.slice, Math.max(level - share, 0), level);
        level = Math.max(level - share, 0);
      });
    }
  }

  describe(row, time) {
    const slice = Math.floor(time / this.slice);
    const share = (part, i) => row.layers[i][slice] > 0 && [part.label, percent(row.layers[i][slice] / this.full)];
    return tip(row.description, [
      ["During", `${instant(slice * this.slice)} to ${instant((slice + 1) * this.slice)}`],
      ...this.stack.map(share),
    ]);
  }
}

function timelineChart(id, timeline, rows, clock) {
  const height = Math.max(60, Math.min(rows.rows.length * rows.rowHeight, 560));
  const pointer = {};
  let view;

  const renderRow = (fills) => (params, api) => {
    const { x, y, width, height: gridHeight } = params.coordSys;
    const [origin, middle] = api.coord([0, params.dataIndex]);
    const band = api.size([0, 1])[1];
    if (middle < y || middle > y + gridHeight) return null;
    const millisPerPixel = clock.unit.size / (api.coord([1, 0])[0] - origin);
    const from = (x - origin) * millisPerPixel;
    view = { left: x, from, to: from + width * millisPerPixel, millisPerPixel, band };
    const inner = band > 8 ? band - Math.min(4, band / 8) : band;
    const painter = new RowPainter(view, middle - inner / 2, inner);
    rows.paint(rows.rows[params.dataIndex], painter);
    rows.rows[params.dataIndex].place = { top: painter.top, height: inner };
    const layer = ([part, fill]) => ({
      type: "boxes",
      silent: true,
      shape: { boxes: painter.layers.get(part) ?? [] },
      style: { fill },
    });
    const target = {
      type: "rect",
      shape: { x, y: middle - band / 2, width, height: band },
      style: { fill: "transparent" },
    };
    return { type: "group", children: [...fills.map(layer), target] };
  };

  const describe = ({ dataIndex }) => {
    const row = rows.rows[dataIndex];
    const time = view.from + (pointer.x - view.left) * view.millisPerPixel;
    return rows.describe(row, time, Math.max(0, (pointer.y - row.place.top) / row.place.height), view.millisPerPixel);
  };

  const option = () => ({
    tooltip: { formatter: describe },
    yAxis: {
      type: "category",
      name: rows.axisName,
      nameGap: Clock.LEFT - 18,
      inverse: true,
      data: rows.rows.map((row) => row.label),
      axisTick: { show: false },
      axisLine: { show: false },
      axisLabel: { width: Clock.LEFT - 32, overflow: "truncate", fontSize: 11 },
    },
    dataZoom:
      height / rows.rows.length < rows.rowHeight / 2
        ? [{ ...sliderStyle(), id: "rows", yAxisIndex: 0, filterMode: "none", width: 12, right: 4 }]
        : [],
    series: {
      type: "custom",
      progressive: 0,
      encode: { x: -1, y: 0 },
      data: rows.rows.map((_, index) => [index]),
      renderItem: renderRow([HELD, WAITING, UNDER_TASK, ...TASK_KINDS].map((part) => [part, fillOf(part)])),
    },
  });

  const element = clock.chart(id, `${timeline.title}: executors over time`, height + 82, option, { slider: true });
  element.addEventListener(
    "mousemove",
    (event) => Object.assign(pointer, { x: event.offsetX, y: event.offsetY }),
    true,
  );
  return element;
}

function timelineSection(timelines, clock) {
  const drawn = timelines.map((timeline) => ({
    timeline,
    rows: timeline.groups ? new SliceRows(timeline) : new TaskRows(timeline),
  }));
  const parts = [...TASK_KINDS, WAITING, HELD].filter((part) => drawn.some(({ rows }) => rows.parts.has(part)));
  const chartOf = ({ timeline, rows }, index) => [
    timelines.length > 1 && el("h3", timeline.title),
    timeline.title === "Recorded" &&
      el("p.note", "A log calls tasks with no preference PROCESS_LOCAL, and does not say why a core was idle."),
    rows.rows.length > 0
      ? timelineChart(`timeline-${index}`, timeline, rows, clock)
      : el("p", "No executor ever started."),
  ];
  return section(
    "Executors over time",
    button("button", "Show the whole run", () => clock.zoom(0, 100)),
    el(
      "p.note",
      `${[...new Set(drawn.map(({ rows }) => rows.note))].join(" ")} Zoom with the slider or Ctrl and the wheel; drag to pan.`,
    ),
    legend(parts),
    drawn.flatMap(chartOf),
  );
}
