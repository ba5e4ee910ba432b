/** The columns of the flow, each linked to those that it is made of and that are made of it. */
class Lineage {
  constructor(parts) {
    this.parts = new Map();
    parts.forEach((part, order) => {
      const columns = part.columns.map((column) => [column.name, { ...column, part, order, to: [], decides: [] }]);
      this.parts.set(part.id, new Map(columns));
    });
    for (const part of parts) {
      part.rows.forEach(({ id, name, role }) => this.find(id, name).decides.push({ part, role }));
    }
    for (const column of this.columns()) {
      column.from = column.from.map(({ id, name, role }) => ({ column: this.find(id, name), role }));
      column.from.forEach((link) => link.column.to.push({ column }));
    }
  }

  columns() {
    return [...this.parts.values()].flatMap((columns) => [...columns.values()]);
  }

  find(id, name) {
    return this.parts.get(id)?.get(name);
  }

  /** A column and all that are reached from it, the nearest first. The way is "from" or "to". */
  static reached(start, way) {
    const found = new Set([start]);
    found.forEach((column) => column[way].forEach((link) => found.add(link.column)));
    return [...found];
  }

  /** Lights the columns on the path, their boxes, and the arrows between those. */
  static light(start, svg) {
    const boxes = new Map(all(".box", svg).map((box) => [box.dataset.id, box]));
    const arrows = Map.groupBy(all(".arrow", svg), (arrow) => arrow.dataset.to);
    const between = (from, to) => (arrows.get(to) ?? []).filter((arrow) => arrow.dataset.from === from);
    // Rejected rows come from the inputs of a view, and their arrow from the view.
    const route = (from, to) =>
      between(from, to).length || from === to
        ? between(from, to)
        : arrows.get(to).flatMap((last) => between(from, last.dataset.from).flatMap((first) => [first, last]));
    for (const [way, look] of [["to", "onward"], ["from", "lit"]]) {
      for (const column of Lineage.reached(start, way)) {
        const box = boxes.get(column.part.id);
        const row = all(".column", box).find((each) => each.dataset.column === column.name);
        const paths = column[way].flatMap(({ column: other }) =>
          way === "to" ? route(column.part.id, other.part.id) : route(other.part.id, column.part.id),
        );
        [box, row ?? box.querySelector(".others"), ...paths].forEach((part) => part.classList.add(look));
      }
    }
  }

  /** The path in words, for the details. */
  static describe(start) {
    const name = ({ part, name }) =>
      linkTo(part.id, name, element("span", "owner", part.name + "."), element("wbr", ""), name);
    const how = ({ definition, from, part }) => {
      if (!definition && !from.length) {
        return [part.kind === "source" ? "read from the source" : "made of no other column"];
      }
      // An expression may name what an earlier key of the same view has made.
      const unnamed = from.filter((link) => !definition.includes(link.column.name));
      const origins = [...Map.groupBy(unnamed, (link) => link.role)].map(([role, links]) => [
        role + " ",
        element("code", "", links.map(({ column }) => column.part.name + "." + column.name).join(", ")),
      ]);
      const phrases = definition ? [[element("code", "", "= " + definition)], ...origins] : origins;
      return phrases.flatMap((phrase, index) => (index ? ["; ", ...phrase] : phrase));
    };
    const path = Lineage.reached(start, "from").sort((a, b) => b.order - a.order);
    const onward = Lineage.reached(start, "to");
    const sinks = onward.filter((column) => column !== start && column.part.kind === "sink");
    const decided = onward.flatMap((column) =>
      column.decides.map(({ part, role }) =>
        element("li", "", linkTo(part.id, undefined, part.name), ` is ${role} `, element("code", "", column.name)),
      ),
    );
    const list = (title, look, items) => (items.length ? [element("h3", "", title), element("ul", look, ...items)] : []);
    const isUnused = start.part.kind !== "sink" && !sinks.length && !decided.length;
    return element(
      "section",
      "trace",
      element("h3", "", "Where ", element("code", "", start.name), " comes from"),
      element("ol", "path", ...path.map((each) => element("li", "", name(each), element("p", "", ...how(each))))),
      ...list("Where it is written", "links", sinks.map((column) => element("li", "", name(column)))),
      ...list("Whose rows it decides", "decided", decided),
      isUnused ? element("p", "quiet", "It reaches no sink, and decides no rows.") : "",
    );
  }
}
