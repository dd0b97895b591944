// The time axis that a run's charts share: zooming one zooms them all.

class Clock {
  static LEFT = 128;
  static RIGHT = 24;

  /** It opens at the first job, if a good part of the run passes before that. */
  constructor(firstJobMillis, endMillis) {
    this.end = Math.max(endMillis, 1);
    this.unit = unitFor("time", this.end);
    const lead = (100 * firstJobMillis) / this.end;
    this.window = { start: lead > 15 && lead < 100 ? lead - (100 - lead) / 30 : 0, end: 100 };
    this.charts = [];
  }

  /** A chart over this axis. `option` gives all but the axis and its zoom. */
  chart(id, description, height, option, { slider = false, onDrawn = () => {} } = {}) {
    const withAxis = () => {
      const own = option();
      return {
        ...own,
        grid: { left: Clock.LEFT, right: Clock.RIGHT, top: 10, bottom: slider ? 72 : 44 },
        xAxis: valueAxis("Time", this.unit, 26, {
          min: 0,
          max: this.end / this.unit.size,
          splitLine: { show: false },
          splitNumber: 8,
          axisLine: { show: true, onZero: false },
          axisLabel: { showMaxLabel: false, formatter: (value) => EXACT.format(Number(value.toPrecision(7))) },
        }),
        dataZoom: [...this.zooms(slider), ...(own.dataZoom ?? [])],
      };
    };
    const chart = new Chart(id, description, height, withAxis, (instance) => {
      instance.on("datazoom", (event) => {
        const { dataZoomId, start, end } = event.batch?.[0] ?? event;
        if (dataZoomId.startsWith("time")) this.zoom(start, end, chart);
      });
      onDrawn(instance);
    });
    this.charts.push(chart);
    return chart.element;
  }

  zooms(withSlider) {
    const common = { xAxisIndex: 0, filterMode: "none", minValueSpan: 5 / this.unit.size, ...this.window };
    const wheel = { ...common, id: "time", type: "inside", zoomOnMouseWheel: "ctrl" };
    return withSlider ? [wheel, { ...common, ...sliderStyle(), id: "time-slider", height: 18, bottom: 8 }] : [wheel];
  }

  /** Shows a part of the run, given in percent, in every chart but the one that already does. */
  zoom(start, end, source) {
    this.window = { start, end };
    for (const chart of this.charts.filter((other) => other !== source)) {
      chart.instance.dispatchAction({ type: "dataZoom", dataZoomId: "time", start, end }, { silent: true });
    }
  }

  zoomTo(fromMillis, toMillis) {
    const margin = Math.max((toMillis - fromMillis) / 20, 5);
    this.zoom(
      Math.max(0, (100 * (fromMillis - margin)) / this.end),
      Math.min(100, (100 * (toMillis + margin)) / this.end),
    );
    this.charts[0].element.scrollIntoView({ block: "center" });
  }
}

function sliderStyle() {
  return {
    type: "slider",
    showDetail: false,
    showDataShadow: false,
    brushSelect: false,
    borderColor: colour("line"),
    fillerColor: `${colour("grey")}66`,
    handleStyle: { color: colour("card"), borderColor: colour("muted") },
  };
}
