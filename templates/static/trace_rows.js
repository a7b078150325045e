// Lights a trace's row. A page lists only the first steps, so later rows are written here, as `trace.py` would.
"use strict";

(() => {
  // Enough to fill the trace's frame, with the current row at its top.
  const ROWS_BEFORE = 1;
  const ROWS_AFTER = 6;

  puzzlepress.TraceRows = class {
    constructor(record) {
      Object.assign(this, { record, words: record.data.trace?.words });
      const revisits = new Set(record.data.trace?.revisits);
      const isNew = (node, step) => record.fate(node) === "visited" && !revisits.has(step);
      this.firstVisits = record.takenAt.filter(isNew);
      let count = 0;
      this.firstVisitsBy = record.takenAt.map((node, step) => (isNew(node, step) ? ++count : count));
    }

    light(trace, step) {
      const rows = [...trace.querySelector("tbody").rows];
      rows.push(...this.showLaterRows(trace, step, rows.length));
      for (const row of rows) {
        const isCurrent = Number(row.dataset.step) === step;
        row.classList.toggle("current", isCurrent);
        if (isCurrent) scrollFrameTo(row);
      }
    }

    /** Those round the step, if it is past the `listed` ones. */
    showLaterRows(trace, step, listed) {
      const table = trace.querySelector("table");
      if (step < listed || step >= this.record.steps) {
        table.tBodies[1]?.remove();
        return [];
      }
      const body = table.tBodies[1] ?? Object.assign(table.createTBody(), { className: "later" });
      const [first, end] = [Math.max(listed, step - ROWS_BEFORE), Math.min(this.record.steps, step + ROWS_AFTER + 1)];
      const shown = new Map([...body.rows].map((row) => [Number(row.dataset.step), row]));
      const columns = Array.from(table.rows[0].cells, (heading) => heading.dataset.column);
      const rows = Array.from({ length: end - first }, (_each, n) => shown.get(first + n) ?? this.row(first + n, columns));
      body.replaceChildren(...(first > listed ? [gap(table)] : []), ...rows);
      return rows;
    }

    row(step, columns) {
      const heading = () => puzzlepress.element("th", { scope: "row", className: "number", textContent: puzzlepress.number(step + 1) });
      const cells = { step: heading, ...this.cells(step) };
      const row = puzzlepress.element("tr");
      row.dataset.step = step;
      row.append(...columns.map((column) => cells[column]()));
      return row;
    }

    /** By column, what makes its cell. */
    cells(step) {
      const { record, words } = this;
      const node = record.takenAt[step];
      const children = record.children(node);
      const taken = record.fate(node) === "skipped" ? puzzlepress.fill(words.skipped, { state: this.entry(node) }) : this.entry(node);
      // The root of the next round is not yet in this one's frontier.
      const waiting = record.waiting(step).filter((each) => record.parent(each) !== null || record.born[each] < step);
      return {
        bound: () => puzzlepress.element("td", { className: "number", textContent: record.root(node).bound }),
        taken: () => puzzlepress.element("td", { className: "taken", textContent: taken }),
        kept: () => this.list(children.filter((child) => record.isKept(child)), (child) => this.entry(child) + this.keptFor(child)),
        dropped: () => this.list(children.filter((child) => !record.isKept(child)), (child) => `${this.entry(child)}: ${words[record.fate(child)]}`),
        frontier: () => this.list(waiting, (each) => this.entry(each)),
        visited: () => this.list(this.visited(step), (each) => record.position(each).text),
      };
    }

    entry(node) {
      const score = this.record.score(node);
      return this.record.position(node).text + (score && ` (${score})`);
    }

    keptFor(node) {
      const [rival] = this.record.data.replaces[node] ?? [];
      if (rival === undefined) return "";
      return `: ${this.record.fate(rival) === "visited" ? this.words.reopened : this.words.replaces}`;
    }

    /** A node for each state that the step's round has visited. */
    visited(step) {
      const { record } = this;
      const beforeRound = record.root(record.takenAt[step]).born;
      return this.firstVisits.subarray(this.firstVisitsBy[beforeRound] ?? 0, this.firstVisitsBy[step]);
    }

    list(nodes, textOf) {
      const { items } = this.record.data.trace;
      const texts = Array.from(nodes.slice(0, items + 1), textOf);
      if (nodes.length > items + 1) texts[items] = puzzlepress.wording(this.record.data.words.more, { count: nodes.length - items });
      const cell = puzzlepress.element("td");
      cell.append(...texts.flatMap((textContent) => [puzzlepress.element("span", { className: "chip", textContent }), " "]));
      return cell;
    }
  };

  /** The page stays still, as the pointer is on the tree's buttons. */
  function scrollFrameTo(row) {
    const frame = row.closest(".framed");
    if (!frame) return;
    const underHeadings = frame.getBoundingClientRect().top + frame.querySelector("thead").offsetHeight;
    // Often only the frame's top is on the screen, under the tree, so that is where the row goes.
    frame.scrollTop += row.getBoundingClientRect().top - underHeadings;
  }

  function gap(table) {
    const row = puzzlepress.element("tr", { className: "gap" });
    row.append(puzzlepress.element("td", { colSpan: table.rows[0].cells.length, textContent: "⋮" }));
    return row;
  }
})();
