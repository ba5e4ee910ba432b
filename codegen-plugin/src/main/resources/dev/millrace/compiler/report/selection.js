const panel = document.querySelector("#details");
const search = document.querySelector("#search");
const lineage = new Lineage(JSON.parse(document.querySelector("#lineage").content.textContent));
const details = new Map(all("template[data-for]").map((template) => [template.dataset.for, template.content]));
const boxes = new Map(all(".box").map((box) => [box.dataset.id, box]));
const viewports = new Map(all(".frame").map((frame) => [frame.id, new Viewport(frame.querySelector("svg"))]));
let shown = "flow";

/** What the page shows follows from its address, so Back works and a link can name a column. */
function go(address, keepsScale) {
  if (address !== location.hash) history.pushState(null, "", address);
  render(keepsScale);
}

function render(keepsScale) {
  const address = new URLSearchParams(location.hash.slice(1));
  const box = boxes.get(address.get("box"));
  const column = lineage.find(address.get("box"), address.get("column"));
  const wasInPanel = panel.contains(document.activeElement);
  showDiagram(box?.closest(".frame").id ?? (address.has("plan") ? "plan" : "flow"));
  clearLights();
  search.value = "";
  panel.replaceChildren(details.get(box?.dataset.id ?? "").cloneNode(true));
  panel.scrollTop = 0;
  all("pre code", panel).forEach(colour);
  if (box) {
    box.classList.add("selected");
    all(".arrow")
      .filter(({ dataset }) => !column && [dataset.from, dataset.to].includes(box.dataset.id))
      .forEach((arrow) => arrow.classList.add("touching"));
    makeTabStop(box);
    viewports.get(shown).reveal(box, !keepsScale && !column);
  }
  if (column) {
    const flow = viewports.get("flow");
    flow.svg.classList.add("dimmed");
    Lineage.light(column, flow.svg);
    if (!keepsScale) flow.enclose(all(".box.lit"));
    panel.querySelector("header").after(Lineage.describe(column));
    all(".columns a", panel).find((link) => link.textContent === column.name).ariaCurrent = "true";
  }
  if (wasInPanel) panel.focus({ preventScroll: true });
}

function showDiagram(name) {
  shown = name;
  all(".frame").forEach((frame) => (frame.hidden = frame.id !== name));
  all(".tabs a").forEach((tab) => (tab.ariaCurrent = tab.hash === "#" + name ? "page" : null));
}

function clearLights() {
  const looks = ["selected", "touching", "lit", "onward", "dimmed"];
  all(looks.map((look) => "." + look).join()).forEach((each) => each.classList.remove(...looks));
}

/** A diagram is one stop for Tab, and the arrow keys move within it. */
function makeTabStop(box) {
  all(".box", box.ownerSVGElement).forEach((each) => (each.tabIndex = each === box ? 0 : -1));
}
