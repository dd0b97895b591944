// ECharts in the page's colours.

function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Diagonal stripes, which mark idle time by more than its colour. */
function hatch(name) {
  const image = Object.assign(document.createElement("canvas"), { width: 6, height: 6 });
  const pen = image.getContext("2d");
  pen.fillStyle = colour("card");
  pen.fillRect(0, 0, 6, 6);
  pen.fillStyle = pen.strokeStyle = colour(name);
  pen.globalAlpha = 0.18;
  pen.fillRect(0, 0, 6, 6);
  pen.globalAlpha = 0.9;
  pen.stroke(new Path2D("M0 6L6 0M-1 1L1 -1M5 7L7 5"));
  return { image, repeat: "repeat" };
}

function fillOf(part) {
  return part.hatched ? hatch(part.colour) : colour(part.colour);
}

function fontFamily() {
  return getComputedStyle(document.body).fontFamily;
}

function theme() {
  const axis = {
    axisLine: { lineStyle: { color: colour("grey") } },
    axisTick: { lineStyle: { color: colour("grey") } },
    axisLabel: { color: colour("muted"), hideOverlap: true },
    splitLine: { lineStyle: { color: colour("line") } },
    nameTextStyle: { color: colour("muted") },
    nameLocation: "middle",
  };
  return {
    textStyle: { fontFamily: fontFamily() },
    // Without a level, ECharts warns when the pointer meets a line that has no symbols.
    line: { zlevel: 0 },
    valueAxis: axis,
    logAxis: axis,
    categoryAxis: axis,
    tooltip: {
      confine: true,
      transitionDuration: 0,
      backgroundColor: colour("card"),
      borderColor: colour("line"),
      textStyle: { color: colour("text") },
    },
  };
}

/** An axis whose values are in the given unit. */
function valueAxis(title, unit, nameGap, more) {
  return { type: "value", name: unit.name ? `${title} (${unit.name})` : title, nameGap, ...more };
}

/** A chart that draws itself again when the page's colour scheme or its width changes. */
class Chart {
  static all = [];

  static drawAll() {
    Chart.all.forEach((chart) => chart.draw());
  }

  /** `option` makes the ECharts option; `onDrawn` gets each new instance, to listen to it. */
  constructor(id, description, height, option, onDrawn = () => {}) {
    Object.assign(this, { height, option, onDrawn, element: el("div.chart") });
    this.element.id = id;
    this.element.setAttribute("role", "img");
    this.element.setAttribute("aria-label", description);
    // ECharts would swallow every turn of the wheel, and trap a reader who only scrolls past.
    this.element.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), {
      capture: true,
      passive: true,
    });
    Chart.all.push(this);
  }

  draw() {
    this.instance?.dispose();
    this.element.style.height = `${this.height}px`;
    this.instance = echarts.init(this.element, theme());
    this.instance.setOption({ animation: false, ...this.option(this.element.clientWidth) });
    this.onDrawn(this.instance);
  }
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", Chart.drawAll);
addEventListener("resize", () => Chart.all.forEach((chart) => chart.instance.resize()));
