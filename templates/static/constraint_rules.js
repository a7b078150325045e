// A constraint puzzle, as `browser_rules.py` wrote it: its variables, which constraints fail, and its pictures.
// `chosen` is an array with each variable's value as a position among its values, or undefined.
"use strict";

(() => {
  puzzlepress.ConstraintRules = class {
    constructor(data) {
      Object.assign(this, { data, variables: data.variables, interpreter: new puzzlepress.RulesInterpreter(data) });
      this.constraints = data.constraints.map(([scope, term, reason, clue]) => ({ scope, term, reason, clue }));
      this.constraintsOn = this.variables.map(() => []);
      for (const constraint of this.constraints) for (const variable of constraint.scope) this.constraintsOn[variable].push(constraint);
    }

    /** For the interpreter, a variable without a value has its first. */
    terms(chosen) {
      return this.interpreter.at(this.variables.map(({ codes }, variable) => BigInt(codes[chosen[variable] ?? 0])));
    }

    /** Those that can be checked, and fail. */
    broken(chosen, constraints = this.constraints) {
      const terms = this.terms(chosen);
      return constraints.filter(({ scope, term }) => isKnown(scope, chosen) && !terms.value(term));
    }

    choiceText(variable, position) {
      return `${this.variables[variable].name} = ${this.variables[variable].values[position]}`;
    }

    text(chosen) {
      const { show, nothing } = this.data;
      if (!show.length) {
        const made = [...chosen.entries()].filter(([, position]) => position !== undefined);
        return made.map(([variable, position]) => this.choiceText(variable, position)).join(", ") || nothing;
      }
      const terms = this.terms(chosen);
      const written = ([symbol, scope, blank]) => (isKnown(scope, chosen) ? terms.spell(symbol) : blank);
      return show.map((part) => (typeof part === "string" ? part : written(part))).join("").trim().replace(/\s+/g, " ");
    }

    /** All of a picture but its background. With `hasLeft(variable, position)` it has pencil marks. */
    shapes(scene, chosen, hasLeft, lit) {
      const light = ([x, y, width, height]) => `<rect class="lit" x="${x}" y="${y}" width="${width}" height="${height}" rx="3"/>`;
      const drawn = scene.variables.map(({ chosen: byValue, filled, empty, left, gone }, variable) => {
        if (chosen[variable] !== undefined) return filled + byValue[chosen[variable]];
        if (!hasLeft) return empty;
        const leftMarks = left.filter((_mark, position) => hasLeft(variable, position));
        const goneMarks = gone.filter((_mark, position) => !hasLeft(variable, position));
        return [empty, ...leftMarks, ...goneMarks].join("");
      });
      return [...(scene.variables[lit]?.areas ?? []).map(light), ...drawn];
    }
  };

  function isKnown(scope, chosen) {
    return scope.every((variable) => chosen[variable] !== undefined);
  }
})();
