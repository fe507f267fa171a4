// Only a page of scenarios, and a page of each arm's runs, is in the document at once.
const SCENARIOS_A_PAGE = 15;
const COLUMNS_A_PAGE = 16;
const FILTERS = {
  all: () => true,
  short: (cell) => cell.short,
  undecided: (cell) => cell.verdict === "undecided",
  disagree: (cell) => cell.disagree,
};
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const grid = document.getElementById("grid");
const search = document.getElementById("search");
const filterButtons = document.querySelectorAll("[data-filter]");
let filter = "all";

function isWanted(index) {
  return index !== null && FILTERS[filter](data.cells[index]);
}

// The rows and runs of a scenario that the filter and the search leave.
function narrowed(scenario) {
  const query = search.value.trim().toLowerCase();
  const has = (text) => text.toLowerCase().includes(query);
  const named = [...scenario.criteria.keys()].filter((row) => {
    const { name, description } = scenario.criteria[row];
    return has(scenario.name) || has(name) || has(description);
  });
  if (filter === "all") {
    return named.length || has(scenario.name) ? { scenario, rows: named, runs: scenario.runs } : null;
  }
  const rows = named.filter((row) => scenario.runs.some((run) => isWanted(run.cells[row])));
  const runs = scenario.runs.filter((run) => rows.some((row) => isWanted(run.cells[row])));
  return rows.length ? { scenario, rows, runs } : null;
}

// Shows `content(start)`, with buttons to turn the page where there is more than one.
function paged(what, total, size, content) {
  const holder = element("div", {}, content(0));
  if (total <= size) return holder;
  let start = 0;
  const place = element("span", { role: "status" });
  const back = button({}, () => turn(-size), "← Previous");
  const next = button({}, () => turn(size), "Next →");
  function label() {
    place.textContent = `${what} ${start + 1} to ${Math.min(start + size, total)} of ${total}`;
    back.setAttribute("aria-disabled", start === 0);
    next.setAttribute("aria-disabled", start + size >= total);
  }
  function turn(step) {
    if (start + step < 0 || start + step >= total) return;
    start += step;
    holder.replaceChildren(content(start));
    label();
  }
  label();
  return element("div", {}, element("div", { class: "pager" }, back, place, next), holder);
}

function cellButton(scenario, run, row) {
  const index = run.cells[row];
  if (index === null) return element("span", { class: "muted", title: "Not graded" }, "–");
  const cell = data.cells[index];
  const criterion = scenario.criteria[row];
  const source = { none: "no check", judge: "by the judge" }[cell.source] || `by a check (${cell.source})`;
  const words = `${cell.verdict}, ${source}${cell.disagree ? ", check and judge disagree" : ""}`;
  const styles = [cell.verdict, cell.source === "judge" && "judge", cell.disagree && "disagree", !isWanted(index) && "dimmed"];
  const attributes = {
    class: ["cell", ...styles.filter(Boolean)].join(" "),
    tabindex: -1,
    title: words,
    "aria-label": `${words}: ${criterion.name}, ${runTitle(scenario, run)}`,
  };
  const initial = cell.source !== "none" && element("small", {}, cell.source[0].toUpperCase());
  return button(attributes, () => openCell(scenario, run, criterion, cell), SIGNS[cell.verdict], initial);
}

function rowHeading(scenario, row) {
  const { name, description, constant } = scenario.criteria[row];
  let wording = description !== name && description;
  if (!scenario.runs[0].arm) {
    const cell = data.cells[scenario.runs[0].cells[row]];
    const { points, reason } = data.views[cell.source === "judge" ? cell.judge : cell.check];
    wording = `${points}: ${reason}`;
  }
  return element("th", { scope: "row" }, withCode(name),
    constant && element("span", { class: "tag" }, `all ${constant}`),
    wording && element("span", { class: "wording" }, withCode(wording)));
}

function table(scenario, rows, arms) {
  const across = (tag, content) => arms.flatMap((runs) =>
    runs.map((run, index) => element(tag, { class: index ? "" : "first" }, content(run))));
  const armHeading = (runs) =>
    element("th", { class: "arm first", scope: "colgroup", colspan: runs.length }, runs[0].arm);
  const runButton = (run) => button(
    { class: run.flagged ? "noted" : "", tabindex: -1, title: [runTitle(scenario, run), ...run.notes].join("\n") },
    () => openRun(scenario, run), run.name.replace(/^run-/, ""), run.flagged && " !");
  const hasArms = arms[0][0].arm !== "";
  const node = element("table", { class: "grid" },
    hasArms && element("thead", {},
      element("tr", {}, element("td", {}), arms.map(armHeading)),
      element("tr", {}, element("td", {}), across("th", runButton))),
    element("tbody", {}, rows.map((row) =>
      element("tr", {}, rowHeading(scenario, row), across("td", (run) => cellButton(scenario, run, row))))),
    hasArms && element("tfoot", {},
      element("tr", {}, element("th", { scope: "row" }, "Score, %"), across("td", (run) => run.share || "–"))));
  // One stop for Tab in each table. The arrow keys move within it.
  (node.querySelector("tbody button") || node.querySelector("button")).tabIndex = 0;
  return element("div", { class: "scroll" }, node);
}

function scenarioCard({ scenario, rows, runs }) {
  const byArm = new Map(runs.map((run) => [run.arm, []]));
  for (const run of runs) byArm.get(run.arm).push(run);
  const arms = [...byArm.values()];
  const size = Math.max(3, Math.floor(COLUMNS_A_PAGE / arms.length));
  const page = (start) =>
    table(scenario, rows, arms.map((all) => all.slice(start, start + size)).filter((some) => some.length));
  return element("section", { class: "card scenario" },
    runs[0].arm && element("header", {}, element("h3", {}, scenario.name), element("p", {}, scenario.remark)),
    scenario.task && element("details", { class: "task" }, element("summary", {}, "Task"), element("p", {}, scenario.task)),
    paged("Runs", Math.max(...arms.map((all) => all.length)), size, page));
}

function showGrid() {
  const shown = data.scenarios.map(narrowed).filter(Boolean);
  const page = (start) => element("div", {}, shown.slice(start, start + SCENARIOS_A_PAGE).map(scenarioCard));
  const nothing = element("p", { class: "card muted", role: "status" }, "Nothing matches.");
  grid.replaceChildren(shown.length ? paged("Scenarios", shown.length, SCENARIOS_A_PAGE, page) : nothing);
}

grid.addEventListener("keydown", (event) => {
  const from = event.target.closest(".grid td, .grid th");
  if (!from || !(event.key in MOVES) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [down, right] = MOVES[event.key];
  const { rows } = from.closest("table");
  let row = from.parentElement.rowIndex + down;
  let column = from.cellIndex + right;
  for (; rows[row]?.cells[column]; row += down, column += right) {
    const target = rows[row].cells[column].querySelector("button");
    if (target) return target.focus();
  }
});

grid.addEventListener("focusin", (event) => {
  const stop = event.target.closest(".grid")?.querySelector("[tabindex='0']");
  if (stop) [stop.tabIndex, event.target.tabIndex] = [-1, 0];
});

const everyCell = data.scenarios.flatMap(({ runs }) => runs.flatMap((run) => run.cells))
  .filter((index) => index !== null).map((index) => data.cells[index]);
for (const choice of filterButtons) {
  choice.querySelector(".count").textContent = everyCell.filter(FILTERS[choice.dataset.filter]).length.toLocaleString("en");
  choice.addEventListener("click", () => {
    filter = choice.dataset.filter;
    for (const other of filterButtons) other.setAttribute("aria-pressed", other === choice);
    showGrid();
  });
}
search.addEventListener("input", showGrid);
showGrid();
