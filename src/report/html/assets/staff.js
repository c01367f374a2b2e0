// Sorting, searching and the drill-down. All markup comes from the templates.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page lacks #${id}`);
  return found;
}

const students = element("students", HTMLTableSectionElement);
const search = element("search", HTMLInputElement);
const filter = element("filter", HTMLSelectElement);
const dialog = element("student", HTMLDialogElement);
const previous = element("previous", HTMLButtonElement);
const next = element("next", HTMLButtonElement);

/**
 * @param {HTMLTableRowElement} row
 * @param {string} tag
 */
function hasTag(row, tag) {
  return ` ${row.dataset.tags} `.includes(` ${tag} `);
}

// Sorting

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/**
 * Withheld grades stay on top, and empty cells at the bottom, in either direction.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const isNumeric = heading.classList.contains("n");
  const body = table.tBodies[0];
  const entries = Array.from(body.rows, (row) => {
    const text = row.cells[heading.cellIndex].textContent.trim();
    const number = parseFloat(text);
    const isEmpty = isNumeric ? Number.isNaN(number) : text === "";
    return { row, text, number, band: hasTag(row, "withheld") ? -1 : Number(isEmpty) };
  });
  entries.sort((a, b) => a.band - b.band || sign * (isNumeric ? a.number - b.number : collator.compare(a.text, b.text)));
  // Emptying the table at once is far quicker than taking its rows out one by one.
  body.replaceChildren();
  body.append(...entries.map((entry) => entry.row));
}

for (const table of document.querySelectorAll("table")) {
  for (const heading of table.rows[0].cells) {
    if ("fixed" in heading.dataset) continue;
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortBy(table, heading));
    heading.append(button);
  }
}

// Searching

/** @param {string} text */
function withoutCaseOrAccents(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

const searchable = Array.from(students.rows, (row) => {
  const parts = [row.cells[0].textContent, row.dataset.members, row.lastElementChild?.textContent];
  return { row, text: withoutCaseOrAccents(parts.join(" ")) };
});

function applyFilters() {
  const words = withoutCaseOrAccents(search.value).split(/\s+/);
  let shown = 0;
  for (const { row, text } of searchable) {
    const matches = (!filter.value || hasTag(row, filter.value)) && words.every((word) => text.includes(word));
    row.hidden = !matches;
    shown += Number(matches);
  }
  element("shown", HTMLOutputElement).value = `${shown} of ${searchable.length} shown`;
}

const caseOption = new Option();

/** @param {HTMLAnchorElement} link A count in the table of cases. */
function filterByCase(link) {
  caseOption.value = link.dataset.tag ?? "";
  caseOption.text = link.dataset.label ?? "";
  filter.add(caseOption);
  filter.value = caseOption.value;
  search.value = "";
  applyFilters();
}

for (const control of [search, filter]) {
  control.hidden = false;
  control.addEventListener("input", applyFilters);
}
applyFilters();

// The drill-down. The address names the open student, so links and the Back button work.

/** @type {HTMLAnchorElement | undefined} The link that gets the focus back. */
let opener;

/**
 * The student before or after the open one, as the table now stands.
 * @param {number} step
 */
function neighbour(step) {
  const links = Array.from(students.querySelectorAll("a")).filter((link) => !link.closest("[hidden]"));
  const at = links.findIndex((link) => link.hash === location.hash);
  return at < 0 ? undefined : links[at + step];
}

function followAddress() {
  const source = document.getElementById(location.hash.slice(1));
  if (source?.localName !== "noscript") {
    dialog.close();
    return;
  }
  // The text of this element is markup that was escaped when the report was written.
  element("card", HTMLDivElement).innerHTML = source.textContent;
  dialog.ariaLabel = dialog.querySelector("h1")?.textContent ?? null;
  previous.ariaDisabled = String(!neighbour(-1));
  next.ariaDisabled = String(!neighbour(1));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

/** @param {number} step */
function turn(step) {
  const link = neighbour(step);
  if (!link) return;
  opener = link;
  history.replaceState(null, "", link.hash);
  followAddress();
}

previous.addEventListener("click", () => turn(-1));
next.addEventListener("click", () => turn(1));
element("close", HTMLButtonElement).addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  // This event comes late, by when another student may be open.
  if (dialog.open) return;
  if (location.hash.startsWith("#student-")) history.replaceState(null, "", location.href.split("#")[0]);
  opener?.focus();
});
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLAnchorElement)) return;
  opener = target;
  if (target.dataset.tag) filterByCase(target);
});
addEventListener("hashchange", followAddress);
followAddress();
