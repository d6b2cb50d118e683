"use strict";

const RUN_COLOURS = ["#1f62c9", "#d9730d"];
const STATISTIC_COLOURS = ["#1b2430", "#1f62c9", "#1a9e8f", "#e0a010", "#d9532c", "#9aa3af"];
const STATISTIC_SHAPES = ["line", "circle", "rectRot", "triangle", "rect", "crossRot"];

const count = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

function duration(micros) {
  if (micros >= 1e6) return `${rounded(micros / 1e6)} s`;
  return micros >= 1e3 ? `${rounded(micros / 1e3)} ms` : `${rounded(micros)} µs`;
}

function axis(text, rest) {
  return { title: { display: true, text }, ...rest };
}

function options(scales, series, format) {
  return {
    scales,
    plugins: {
      legend: { display: series > 1, align: "end", labels: { usePointStyle: true, boxHeight: 7 } },
      tooltip: { callbacks: { label: (item) => `${item.dataset.label}: ${format(item.parsed.y)}` } },
    },
  };
}

function throughput({ runs }) {
  const datasets = runs.map(({ name, intervals }, i) => ({
    label: name,
    // A rate holds for the whole of its interval, and the first starts at 0.
    data: [
      ...intervals.slice(0, 1).map((first) => ({ x: 0, y: first.opsPerSecond })),
      ...intervals.map((each) => ({ x: each.endSeconds, y: each.opsPerSecond })),
    ],
    stepped: "after",
    borderColor: RUN_COLOURS[i % RUN_COLOURS.length],
    backgroundColor: RUN_COLOURS[i % RUN_COLOURS.length] + "18",
    borderWidth: 1.75,
    pointRadius: 0,
    fill: true,
  }));
  const scales = {
    x: axis("Seconds", { type: "linear", bounds: "data", grid: { display: false } }),
    y: axis("Operations a second", { beginAtZero: true, grace: "5%", ticks: { maxTicksLimit: 6 } }),
  };
  const interaction = { mode: "nearest", axis: "x", intersect: false };
  return { type: "line", data: { datasets }, options: { ...options(scales, runs.length, count), interaction } };
}

function latencies({ statistics, rows }) {
  const datasets = statistics.map((label, i) => ({
    label,
    // A log scale has no place for a time that was rounded down to 0.
    data: rows.map((row) => row.micros[i] || null),
    showLine: false,
    clip: false,
    pointStyle: statistics.length > 1 ? STATISTIC_SHAPES[i] : "circle",
    pointRadius: i === 0 ? 7 : 4,
    pointHoverRadius: 7,
    pointBorderWidth: 1.75,
    borderColor: statistics.length > 1 ? STATISTIC_COLOURS[i] : RUN_COLOURS[0],
    backgroundColor: statistics.length > 1 ? STATISTIC_COLOURS[i] : RUN_COLOURS[0],
  }));
  const times = rows.flatMap((row) => row.micros).filter((time) => time > 0);
  const lowest = Math.floor(Math.log10(Math.min(...times, 1)));
  const highest = Math.ceil(Math.log10(Math.max(...times, 10)));
  const decades = Array.from({ length: highest - lowest + 1 }, (_, i) => ({ value: 10 ** (lowest + i) }));
  const scales = {
    x: { offset: true, grid: { offset: true }, ticks: { autoSkip: false, font: { size: 10 } } },
    y: axis("Time per call, log scale", {
      type: "logarithmic",
      min: 10 ** lowest,
      max: 10 ** highest,
      afterBuildTicks: (scale) => (scale.ticks = decades.map((tick) => ({ ...tick }))),
      ticks: { callback: duration },
    }),
  };
  return {
    type: "line",
    data: { labels: rows.map((row) => row.operation), datasets },
    options: options(scales, statistics.length, duration),
  };
}

function bars({ unit, bars }) {
  const dataset = {
    label: unit,
    data: bars.map((bar) => bar.value),
    backgroundColor: RUN_COLOURS[0],
    borderRadius: 4,
    maxBarThickness: 90,
  };
  const scales = { x: { grid: { display: false } }, y: axis(unit, { ticks: { maxTicksLimit: 6 } }) };
  return {
    type: "bar",
    data: { labels: bars.map((bar) => [bar.name, rounded(bar.value)]), datasets: [dataset] },
    options: options(scales, 1, rounded),
  };
}

const page = getComputedStyle(document.body);
Chart.defaults.font.family = page.fontFamily;
Chart.defaults.color = page.getPropertyValue("--muted");
Chart.defaults.borderColor = page.getPropertyValue("--line");
Chart.defaults.locale = "en";
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Object.assign(Chart.defaults.interaction, { mode: "index", intersect: false });

for (const canvas of document.querySelectorAll("canvas")) {
  const draw = { throughput, latencies, bars }[canvas.dataset.kind];
  new Chart(canvas, draw(JSON.parse(canvas.dataset.section)));
}
