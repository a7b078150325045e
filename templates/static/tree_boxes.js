// The boxes of an opened tree. They have the shapes and classes of those that `boxes.py` draws for the first view.
"use strict";

(() => {
  const PADDING = 5;
  const LINE = 14;
  const FOOTER = 14;
  const STUB_HEIGHT = 22;
  const SIGNS = { visited: "#", waiting: "…", repeat: "↺", refused: "✕", postponed: "↷", beyond: ">", skipped: "↺", withdrawn: "−", pruned: "−" };
  const { escaped } = puzzlepress;

  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: "600 12px system-ui, sans-serif" });
  const widthOf = (...lines) => Math.ceil(Math.max(0, ...lines.map((line) => ruler.measureText(line).width)));
  const text = (look, x, y, words) => `<text class="${look}" x="${x}" y="${y}">${escaped(words)}</text>`;
  const stacked = (look, lastBaseline, lines) => lines.map((line, n) => text(look, 0, lastBaseline - (lines.length - 1 - n) * LINE, line)).join("");
  const frame = (width, height, radius) => `<rect class="frame" x="${-width / 2}" y="${-height}" width="${width}" height="${height}" rx="${radius}"/>`;

  function wrapped(words, longest, most) {
    const lines = words.match(new RegExp(`\\S.{0,${longest - 1}}(?=\\s|$)|\\S{${longest}}`, "gu")) ?? [];
    return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1]}…`] : lines;
  }

  /** A state's markup, with its top left corner at the origin. */
  function picture(position) {
    const { scene } = position.data;
    if (scene) return { ...scene, markup: scene.background + position.sprites.join("") };
    const lines = position.text.split(" / ").flatMap((row) => wrapped(row, 26, 12)).slice(0, 12);
    const width = Math.max(26, widthOf(...lines) + 4);
    return { width, height: lines.length * LINE + 2, markup: lines.map((line, n) => text("ink name", width / 2, n * LINE + 12, line)).join("") };
  }

  /** A cross would hide text, so there it lies behind. */
  function crossedOut(state, corner, { width, height }, isText) {
    const line = `d="M${corner}l${width} ${height}m0 ${-height}l${-width} ${height}"`;
    return isText ? `<path class="cross behind" ${line}/>${state}` : `${state}<path class="cross" ${line}/>`;
  }

  /** A frame with a state in it, and above it the name of the move. Its foot is at the origin. */
  function framed(position, move, looks, footer) {
    const shown = picture(position);
    const width = Math.max(shown.width, footer.width) + 2 * PADDING;
    const height = shown.height + footer.height + PADDING + 2;
    const above = wrapped(move, Math.max(14, Math.floor(width / 7)), 3);
    const corner = [-shown.width / 2, PADDING - height];
    const state = `<g class="state" transform="translate(${corner})">${shown.markup}</g>`;
    const markup = [
      `<title>${escaped(position.title ?? position.text)}</title><path class="edge"/>`,
      stacked("move", -height - 4, above),
      looks.includes("goal") ? `<rect class="halo" x="${-width / 2 - 3}" y="${-height - 1}" width="${width + 6}" height="${height + 4}" rx="8"/>` : "",
      frame(width, height, 5),
      looks.includes("illegal") ? crossedOut(state, corner, shown, !position.data.scene) : state,
      footer.markup(width / 2 - PADDING),
    ];
    return { looks, width: Math.max(width, widthOf(...above)), height: height + above.length * LINE + 2, markup: markup.join("") };
  }

  function looksOf(record, node) {
    const fate = record.fate(node);
    const isPostponed = record.postponed.has(node);
    const others = {
      postponed: isPostponed,
      start: record.parent(node) === null && !record.root(node).backward,
      goal: record.isKept(node) && record.position(node).isGoal,
      "dead-end": record.isKept(node) && record.deadEnds.has(node),
      solution: record.onSolution.has(node),
      stuck: node === record.data.stuck,
    };
    return [isPostponed && fate === "waiting" ? "postponed" : fate, ...Object.keys(others).filter((look) => others[look]), "node"];
  }

  function illegal(position, move, reason, looks) {
    const lines = wrapped(reason, Math.max(10, Math.min(18, Math.floor(reason.length / 2) + 3)), 5);
    const markup = () => stacked("reason", -4, lines);
    return framed(position, move, looks, { width: widthOf(...lines), height: lines.length * LINE, markup });
  }

  puzzlepress.treeBoxes = {
    node(record, node) {
      if (record.fate(node) === "illegal") return illegal(record.position(node), record.edgeLabel(node), record.reason(node), ["illegal", "node"]);
      const [looks, score] = [looksOf(record, node), record.score(node)];
      const number = looks[0] === "visited" ? puzzlepress.number(record.visitNumber(node)) : "";
      const badge = SIGNS[looks[0]] + number + (looks.includes("dead-end") ? " ⊥" : "") + (looks.includes("stuck") ? " !" : "");
      const markup = (edge) => text("visit", -edge, -4, badge) + (score && text("scores", edge, -4, score));
      const footer = { width: widthOf(badge) + (score ? widthOf(score) + 8 : 0), height: FOOTER, markup };
      return framed(record.position(node), record.edgeLabel(node), looks, footer);
    },

    forbidden(record, move) {
      return illegal(record.interpreter.at(move.state), move.name, move.reason, ["illegal"]);
    },

    /** A stub is a button, so its edge stays outside it. */
    stub(words, looks) {
      const width = widthOf(words) + 12;
      const markup = `<path class="edge"/><g class="stub ${looks.join(" ")}">${frame(width, STUB_HEIGHT, 11)}${text("", 0, -7, words)}</g>`;
      return { looks: [looks.includes("solution") ? "to-route" : "to-stub"], width, height: STUB_HEIGHT, markup };
    },

    /** A state on its own, as an element. */
    picture(position, zoom) {
      const { width, height, markup } = picture(position);
      const holder = document.createElement("div");
      const size = `viewBox="-2 -2 ${width + 4} ${height + 4}" width="${(width + 4) * zoom}" height="${(height + 4) * zoom}"`;
      holder.innerHTML = `<svg class="drawing" role="img" ${size}>${markup}</svg>`;
      return Object.assign(holder.firstChild, { ariaLabel: position.text });
    },
  };
})();
