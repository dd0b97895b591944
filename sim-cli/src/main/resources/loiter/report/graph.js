// A job's stages, with the RDDs that each computes.

const BOX = { width: 184, header: 42, line: 17, padding: 8, across: 56, down: 14 };

function boxHeight(stage) {
  return BOX.header + (stage.rdds.length + (stage.moreRdds > 0 ? 1 : 0)) * BOX.line + BOX.padding;
}

/** Puts each stage one column before the first of its readers. Stages come with their parents before them. */
function layOut(stages) {
  const byId = new Map(stages.map((stage) => [stage.id, { ...stage, depth: 0 }]));
  const boxes = [...byId.values()];
  boxes.forEach((box) => (box.sources = box.parents.map((id) => byId.get(id)).filter(Boolean)));
  for (const box of [...boxes].reverse()) {
    box.sources.forEach((source) => (source.depth = Math.max(source.depth, box.depth + 1)));
  }
  const deepest = largest(boxes.map((box) => box.depth));
  const bottoms = [];
  for (const box of boxes) {
    box.x = (deepest - box.depth) * (BOX.width + BOX.across);
    box.y = bottoms[box.depth] ?? 0;
    bottoms[box.depth] = box.y + boxHeight(box) + BOX.down;
  }
  const height = largest(bottoms);
  boxes.forEach((box) => (box.y += (height - bottoms[box.depth]) / 2 + 2));
  return { boxes, width: (deepest + 1) * (BOX.width + BOX.across) - BOX.across + 4, height };
}

function stageSummary(stage) {
  return stage.state === "ran" ? `${count(stage.tasks, "task")}, ${duration(stage.millis)}` : stage.state;
}

function renderStage(box) {
  const ran = box.state === "ran";
  const font = fontFamily();
  const text = (content, top, style) => ({
    type: "text",
    style: {
      text: content,
      x: box.x + 12,
      y: box.y + top,
      width: BOX.width - 20,
      overflow: "truncate",
      lineHeight: BOX.line,
      fontFamily: font,
      fontSize: 12,
      fill: colour("muted"),
      ...style,
    },
  });
  const rdd = ({ name, cached }, i) =>
    text(
      `${cached ? "◆" : "·"} ${name}`,
      BOX.header + 3 + i * BOX.line,
      cached ? { fill: colour("good"), fontWeight: 600 } : {},
    );
  const frame = {
    type: "rect",
    shape: { x: box.x + 2, y: box.y, width: BOX.width, height: boxHeight(box), r: 6 },
    style: {
      fill: colour(ran ? "shade" : "card"),
      stroke: colour(box.critical ? "accent" : ran ? "grey" : "muted"),
      lineWidth: box.critical ? 2 : 1,
      lineDash: ran ? null : [4, 3],
    },
  };
  const title = text(capital(box.title), 6, { fill: colour(ran ? "text" : "muted"), fontWeight: 600, fontSize: 13 });
  const more = box.moreRdds > 0 ? [{ name: `and ${box.moreRdds} more` }] : [];
  const arrows = box.sources.flatMap((source) => renderArrow(source, box));
  return {
    type: "group",
    children: [...arrows, frame, title, text(stageSummary(box), 23), ...[...box.rdds, ...more].map(rdd)],
  };
}

function renderArrow(from, to) {
  const [x1, y1] = [from.x + BOX.width + 2, from.y + boxHeight(from) / 2];
  const [x2, y2] = [to.x - 5, to.y + boxHeight(to) / 2];
  const bend = (x2 - x1) / 2;
  const curve = { x1, y1, x2, y2, cpx1: x1 + bend, cpy1: y1, cpx2: x2 - bend, cpy2: y2 };
  const head = {
    points: [
      [x2, y2 - 4],
      [x2 + 7, y2],
      [x2, y2 + 4],
    ],
  };
  return [
    { type: "bezierCurve", silent: true, z2: -1, shape: curve, style: { stroke: colour("muted"), fill: "none" } },
    { type: "polygon", silent: true, shape: head, style: { fill: colour("muted") } },
  ];
}

function graphSection({ jobs, jobCount }) {
  if (jobs.length === 0) return null;
  let layout;
  const omission = el("p.note");
  const describe = ({ dataIndex }) => {
    const box = layout.boxes[dataIndex];
    return tip(`${capital(box.title)}: ${stageSummary(box)}`, [
      box.attempts > 1 && ["Attempts", `${box.attempts}`],
      box.cacheHits + box.cacheMisses > 0 && [
        "Cache",
        `${number(box.cacheHits)} found, ${number(box.cacheMisses)} computed`,
      ],
      ...box.rdds.map((rdd) => [rdd.cached ? "Cached RDD" : "RDD", rdd.name]),
    ]);
  };
  const chart = new Chart("stages", "The stages of a job and the shuffles between them", 0, () => ({
    tooltip: { formatter: describe },
    series: {
      type: "custom",
      coordinateSystem: "none",
      progressive: 0,
      data: layout.boxes.map((box) => box.id),
      renderItem: ({ dataIndex }) => renderStage(layout.boxes[dataIndex]),
    },
  }));
  const choose = (index) => {
    layout = layOut(jobs[index].stages);
    chart.height = layout.height;
    chart.element.style.minWidth = `${layout.width}px`;
    omission.textContent =
      jobs[index].omitted > 0 ? `${count(jobs[index].omitted, "earlier stage")} of this job are not drawn.` : "";
  };
  choose(0);
  const redraw = (index) => {
    choose(index);
    chart.draw();
  };
  const selection =
    jobs.length < jobCount
      ? ` The menu holds ${jobs.length} of ${count(jobCount, "job")}: the first and the slowest of each name, slowest first.`
      : "";
  return section(
    "Stages",
    menu(
      "Job",
      jobs.map((job) => job.label),
      0,
      redraw,
    ),
    el(
      "p.note",
      `Arrows are shuffles. A strong frame marks the stages that the job waited for, a dashed one those that did not run, and ◆ a cached RDD.${selection}`,
    ),
    omission,
    el("div.scroll", chart.element),
  );
}
