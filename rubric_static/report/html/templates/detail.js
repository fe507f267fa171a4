const data = JSON.parse(document.getElementById("data").textContent);
const dialog = document.getElementById("detail");
const SIGNS = { pass: "✓", partial: "½", fail: "✕", undecided: "?" };

// Strings become text nodes, so nothing from a submission is ever parsed as markup.
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

// Reasons and criteria put names from the code in backticks.
function withCode(text) {
  return text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

function button(attributes, onClick, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

function runTitle(scenario, run) {
  return run.arm ? [scenario.name, run.arm, run.name].join(" / ") : run.name;
}

function excerpt(place) {
  const lines = place.lines.map((tokens, index) => {
    const number = place.first + index;
    const spans = tokens.map(([style, text]) => element("span", { class: style }, text));
    return element(number === place.line ? "mark" : "span", { class: "line", "data-number": number }, spans);
  });
  return element("pre", { tabindex: 0 }, element("div", {}, lines));
}

function evidence(place) {
  const where = element("code", {}, `${place.path}:${place.line}`);
  const caption = element("figcaption", {}, where, " ", withCode(place.message));
  return element("figure", { class: "place" }, caption, place.lines && excerpt(place));
}

function view(title, result) {
  const words = `${SIGNS[result.verdict]} ${result.verdict}, ${result.points}`;
  return element("section", {},
    element("h3", {}, title, element("span", { class: `verdict ${result.verdict}` }, words)),
    element("p", { class: "reason" }, withCode(result.reason)),
    (result.places || []).map((index) => evidence(data.places[index])));
}

function openDialog(title, subtitle, run, ...body) {
  const heading = element("div", {}, element("h2", { id: "detail-title" }, title), element("p", {}, subtitle));
  const close = button({ class: "close" }, () => dialog.close(), "Close");
  const notes = run.notes.map((note) => element("p", { class: "aside" }, `Note: ${note}`));
  const drawings = run.drawings.map((index) => document.getElementById(`drawing-${index}`).content.cloneNode(true));
  const files = element("p", { class: "aside" }, "Files: ", element("code", {}, run.path));
  dialog.replaceChildren(element("div", {}, element("header", {}, heading, close), body.flat(), files, notes, drawings));
  dialog.showModal();
}

function openCell(scenario, run, criterion, cell) {
  const [check, judge] = [data.views[cell.check], data.views[cell.judge]];
  const unasked = element("section", {},
    element("h3", {}, "Judge"), element("p", { class: "muted" }, "No judge graded this."));
  openDialog(criterion.name, runTitle(scenario, run), run,
    criterion.description !== criterion.name && element("p", { class: "aside" }, withCode(criterion.description)),
    cell.disagree && element("p", { class: "alert" }, "≠ The check and the judge disagree. The check's result counts."),
    element("div", { class: "views" },
      view(check.source === "none" ? "No check" : `Check (${check.source})`, check),
      judge ? view("Judge", judge) : unasked),
    criterion.remark && element("p", { class: "aside" }, `Over all runs: ${criterion.remark}`));
}

function openRun(scenario, run) {
  openDialog(runTitle(scenario, run), run.score ? `Score ${run.score}` : "Not graded, and in no mean", run);
}

dialog.addEventListener("click", (event) => {
  if (event.target === dialog) dialog.close();
});
