const MOST_RESULTS = 200;

/** Lists and lights the boxes and columns whose name, description or YAML has the text typed. */
function find() {
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const wanted = fold(search.value.trim());
  if (!wanted) return render();
  const has = (text) => fold(text).includes(wanted);
  const textOf = (id, selector) => all(selector, details.get(id)).map((part) => part.textContent).join("\n");
  const result = (id, column, text, kind) => ({
    id,
    link: linkTo(id, column, text, element("span", "quiet", kind)),
    rank: 2 * (boxes.get(id).closest(".frame").id !== shown) + (fold(text) !== wanted),
  });
  const ofBox = (id) => result(id, undefined, textOf(id, "h2"), textOf(id, ".kind"));
  const found = [...boxes.keys()].filter((id) => has(textOf(id, "h2"))).map(ofBox);
  for (const { part, name } of lineage.columns()) {
    if (has(name)) found.push(result(part.id, name, name, "column of " + part.name));
  }
  const named = new Set(found.map(({ id }) => id));
  found.push(...[...boxes.keys()].filter((id) => !named.has(id) && has(textOf(id, ".searched"))).map(ofBox));
  found.sort((a, b) => a.rank - b.rank);

  clearLights();
  viewports.forEach(({ svg }) => svg.classList.add("dimmed"));
  found.forEach(({ id }) => boxes.get(id).classList.add("lit"));
  all(".column[data-column]").forEach((row) => row.classList.toggle("lit", has(row.dataset.column)));
  const count = found.length === 1 ? "1 match" : `${found.length || "No"} matches`;
  const more = found.length > MOST_RESULTS ? `. These are the first ${MOST_RESULTS}` : "";
  panel.replaceChildren(
    Object.assign(element("header", "", element("h2", "", count + more)), { role: "status" }),
    element("ul", "found", ...found.slice(0, MOST_RESULTS).map(({ link }) => element("li", "", link))),
  );
}

search.addEventListener("input", find);
