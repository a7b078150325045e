// The later rows of a constraint puzzle's trace, as `constraints/trace.py` would write them.
"use strict";

puzzlepress.ChoiceTraceRows = class extends puzzlepress.TraceRows {
  cells(step) {
    const { record } = this;
    const node = record.takenAt[step];
    const children = record.children(node);
    const plain = (textContent, className = "") => puzzlepress.element("td", { className, textContent });
    return {
      taken: () => plain(record.label(node), "taken"),
      left: () => this.list(record.valuesAt(node, record.leftAt(node)), ({ name, values }) => `${name}: ${values.join(" ")}`),
      variable: () => plain(children.length ? record.rules.variables[record.choice(children[0])[0]].name : "–"),
      kept: () => this.list(children.filter((child) => record.isKept(child)), (child) => record.valueText(child)),
      refused: () => this.list(children.filter((child) => !record.isKept(child)), (child) => `${record.valueText(child)}: ${record.reason(child)}`),
    };
  }
};
