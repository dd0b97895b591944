// Numbers as people read them.

const TIME_UNITS = [
  { name: "ms", size: 1, upTo: 1000 },
  { name: "s", size: 1000, upTo: 180e3 },
  { name: "min", size: 60e3, upTo: 180 * 60e3 },
  { name: "h", size: 3600e3, upTo: Infinity },
];

/** Units that are each `step` times the one before. */
function ladder(step, names) {
  return names.map((name, i) => ({ name, size: step ** i, upTo: i + 1 < names.length ? step ** (i + 1) : Infinity }));
}

const UNITS = {
  time: TIME_UNITS,
  coreTime: TIME_UNITS.map((unit) => ({ ...unit, name: `core-${unit.name}` })),
  bytes: ladder(1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB"]),
  rate: ladder(1000, ["B/s", "kB/s", "MB/s", "GB/s", "TB/s"]),
  share: [{ name: "%", size: 0.01, upTo: Infinity }],
  number: [{ name: "", size: 1, upTo: Infinity }],
};

/** The unit in which to show quantities of a kind up to the given one. */
function unitFor(kind, largest) {
  return UNITS[kind].find((unit) => Math.abs(largest) < unit.upTo);
}

const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const ROUNDED = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const EXACT = new Intl.NumberFormat("en-US", { maximumFractionDigits: 6 });

function number(value) {
  return (Math.abs(value) >= 100 ? WHOLE : ROUNDED).format(value || 0);
}

function quantity(kind, value) {
  const unit = unitFor(kind, value);
  return kind === "share" ? percent(value) : `${number(value / unit.size)} ${unit.name}`.trim();
}

function duration(millis) {
  return millis === 0 ? "0 s" : quantity("time", millis);
}

/** A moment of the run, to the millisecond. */
function instant(millis) {
  return `${EXACT.format(Math.round(millis) / 1000)} s`;
}

/** Never shows a part as nothing or as the whole. */
function percent(share) {
  const size = Math.abs(share);
  if (size > 0 && size < 0.0005) return "<0.1%";
  if (size < 1 && size > 0.9995) return ">99.9%";
  const digits = size < 0.1 || (size > 0.99 && size < 1) ? 1 : 0;
  return `${Number((100 * share).toFixed(digits))}%`;
}

function count(value, noun) {
  return `${WHOLE.format(value)} ${noun}${value === 1 ? "" : "s"}`;
}

function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

function largest(values) {
  return values.reduce((most, value) => Math.max(most, value), 0);
}

function capital(text) {
  return /^p\d/.test(text) ? text : text[0].toUpperCase() + text.slice(1);
}
