const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const COMMANDS = {
  "/": () => search.focus(),
  "+": () => viewports.get(shown).zoom(1.3),
  "=": () => viewports.get(shown).zoom(1.3),
  "-": () => viewports.get(shown).zoom(1 / 1.3),
  0: () => viewports.get(shown).fit(),
  "]": () => turn(1),
  "[": () => turn(-1),
  f: () => go("#flow"),
  p: () => go("#plan"),
  w: () => document.body.classList.toggle("wide"),
  Escape: () => go("#" + shown),
};

function select(box) {
  if (!box) return;
  go(addressOf(box.dataset.id));
  box.focus({ preventScroll: true });
}

/** Goes to the next box or the one before: in the plan, by their numbers. */
function turn(by) {
  const order = all(".box", viewports.get(shown).svg);
  const at = order.findIndex((box) => box.classList.contains("selected"));
  select(at < 0 ? order.at(by > 0 ? 0 : -1) : order[at + by]);
}

/** The nearest box in a direction, where being off to the side counts three times. */
function neighbour(box, [right, down]) {
  const centre = (each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = centre(box);
  return all(".box", box.ownerSVGElement)
    .map((other) => {
      const [otherX, otherY] = centre(other);
      const ahead = (otherX - x) * right + (otherY - y) * down;
      return { other, ahead, cost: ahead + 3 * Math.abs((otherX - x) * down + (otherY - y) * right) };
    })
    .filter(({ ahead }) => ahead > 1)
    .sort((a, b) => a.cost - b.cost)[0]?.other;
}

/** What a key does where the focus is, if it does anything. */
function commandFor({ key, target, shiftKey }) {
  const results = all(".found a", panel);
  const direction = DIRECTIONS[key];
  if (direction?.[1] && (target === search || results.includes(target))) {
    return () => (results[results.indexOf(target) + direction[1]] ?? search).focus();
  }
  if (target === search) {
    if (key === "Escape") return () => (search.blur(), render());
    return key === "Enter" && results.length ? () => (go(results[0].hash), panel.focus()) : undefined;
  }
  if (!target.matches(".box")) return COMMANDS[key];
  if (direction && shiftKey) return () => viewports.get(shown).pan(-80 * direction[0], -80 * direction[1]);
  if (direction) return () => select(neighbour(target, direction));
  return key === "Enter" || key === " " ? () => (select(target), panel.focus()) : COMMANDS[key];
}

document.addEventListener("keydown", (event) => {
  // Many keyboards type a bracket with Alt, or with AltGr, which Windows reports as Ctrl and Alt.
  const isTheBrowsers = event.metaKey || (event.altKey ? !"[]".includes(event.key) : event.ctrlKey);
  const command = event.isComposing || isTheBrowsers ? undefined : commandFor(event);
  if (command) {
    event.preventDefault();
    command();
  }
});

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[href^='#']");
  const box = target.closest(".box");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    go(link.hash);
  } else if (target.dataset.key) {
    COMMANDS[target.dataset.key]();
  } else if (target.closest(".diagram") && !viewports.get(shown).isDragged) {
    go(box ? addressOf(box.dataset.id, target.closest(".column")?.dataset.column) : "#" + shown, true);
  }
});

for (const viewport of viewports.values()) {
  const own = all(".box", viewport.svg);
  for (const box of own) {
    box.setAttribute("role", "button");
    box.addEventListener("focus", () => box.matches(":focus-visible") && viewport.reveal(box));
    box.addEventListener("dblclick", () => viewport.reveal(box, true));
  }
  if (own.length) makeTabStop(own[0]);
}
addEventListener("popstate", () => render());
render();
