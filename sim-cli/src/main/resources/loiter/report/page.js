// The parts that every report is built from. Text only ever enters the page as text nodes, never as markup.

const LOCALITIES = [
  { label: "PROCESS_LOCAL", colour: "blue" },
  { label: "NODE_LOCAL", colour: "sky" },
  { label: "NO_PREF", colour: "green" },
  { label: "RACK_LOCAL", colour: "amber" },
  { label: "ANY", colour: "red" },
];

/** An element, from "tag.class" and its children. Children that are absent or false are left out. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  children
    .flat()
    .filter(Boolean)
    .forEach((child) => element.append(child));
  return element;
}

function section(title, controls, ...children) {
  return el("section", el("div.heading", el("h2", title), controls), ...children);
}

function button(selector, label, action) {
  const element = el(selector, label);
  element.addEventListener("click", action);
  return element;
}

/** A labelled menu that reports the index of the choice. */
function menu(label, choices, chosen, onChange) {
  const select = el(
    "select",
    choices.map((choice) => el("option", choice)),
  );
  select.selectedIndex = chosen;
  select.addEventListener("change", () => onChange(select.selectedIndex));
  return el("label.note", `${label} `, select);
}

/** Columns are {title, cell(row), style}, where the style is a class such as ".number". */
function table(columns, rows) {
  const line = (tag, content) =>
    el(
      "tr",
      columns.map((column) => el(tag + (column.style ?? ""), content(column))),
    );
  const head = el(
    "thead",
    line("th", (column) => column.title),
  );
  const body = el(
    "tbody",
    rows.map((row) => line("td", (column) => column.cell(row))),
  );
  return el("div.scroll", el("table", head, body));
}

function figures(items) {
  const figure = (item) =>
    el("div.figure", el("span.note", item.label), el("strong", item.value), el("span.note", item.note));
  return el("div.figures", items.map(figure));
}

function painted(selector, { colour, hatched }) {
  const element = el(selector);
  element.style.background = hatched
    ? `repeating-linear-gradient(135deg, var(--${colour}) 0 2px, transparent 2px 4px)`
    : `var(--${colour})`;
  return element;
}

function legend(parts) {
  const entry = (part) =>
    el("span", painted("span.swatch", part), part.label, part.note && el("span.note", ` ${part.note}`));
  return el("div.legend", parts.map(entry));
}

/** One bar, divided among parts by their values. */
function mix(parts) {
  const total = sum(parts.map((part) => part.value));
  const piece = (part) => {
    const element = painted("span", part);
    element.style.flex = `${part.value / total} 0 1px`;
    element.title = `${part.label}: ${percent(part.value / total)}`;
    return element;
  };
  return el("div.mix", parts.filter((part) => part.value > 0).map(piece));
}

/** A tooltip's content: a title over [label, value] pairs. */
function tip(title, pairs) {
  const line = ([label, value]) => el("div", el("span", label), el("span", value));
  return el("div.tip", el("strong", title), pairs.filter(Boolean).map(line));
}

function provenance({ command, seeds, version, inputs }) {
  const settingsOf = (input) => [
    el(
      "details",
      el("summary", inputs.length > 1 ? `Resolved settings of ${input.name}` : "Resolved settings"),
      table(
        [
          { title: "Setting", cell: (setting) => setting.key },
          { title: "Value", cell: (setting) => el(setting.isDefault ? "span" : "strong", setting.value) },
          { title: "", cell: (setting) => setting.isDefault && el("span.note", "Spark's default") },
        ],
        input.settings,
      ),
    ),
    input.yaml
      ? el("details", el("summary", "The whole scenario, to save as a .yaml file"), el("pre", input.yaml))
      : el("p.note", "The scenario is too large to carry here. It was saved beside this page as a .yaml file."),
  ];
  return section(
    "Run it again",
    null,
    el("pre", command),
    el("p.note", `Loiter ${version}, ${seeds}. The same input and seed give the same result on any machine.`),
    inputs.flatMap(settingsOf),
    el(
      "details",
      el("summary", "Charts by Apache ECharts: licence"),
      el("pre", document.getElementById("licences").text),
    ),
  );
}

/** Lays out the page around the sections that `body` makes of its data, then draws their charts. */
function show(body) {
  const data = JSON.parse(document.getElementById("data").text);
  document.title = `${data.title} · loiter ${data.kind}`;
  const header = el(
    "header",
    el("div.kicker", `loiter ${data.kind}`),
    el("h1", data.title),
    el("p.note", data.subtitle),
  );
  const alerts = data.alerts.map((alert) => el("p.alert", alert));
  const [replay, ...assumptions] = data.basis;
  const basis =
    replay &&
    section(
      "From an event log",
      null,
      el("p.lead", replay),
      assumptions.map((line) => el("p.note", line)),
    );
  document.querySelector("main").append(el("div", header, alerts, basis, body(data), provenance(data.provenance)));
  Chart.drawAll();
}
