/** Pans and zooms one diagram within its frame. */
class Viewport {
  /** Below this scale, a box shows its name alone. */
  static LEGIBLE = 0.5;

  constructor(svg) {
    this.svg = svg;
    this.scene = svg.querySelector(".scene");
    this.size = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
    this.pointers = new Map();
    this.scale = 1;
    this.x = this.y = 0;
    this.isPlaced = false;
    this.isMoved = false;
    svg.removeAttribute("viewBox");
    svg.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => this.press(event));
    svg.addEventListener("pointermove", (event) => this.drag(event));
    for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
      svg.addEventListener(end, (event) => this.pointers.delete(event.pointerId));
    }
    new ResizeObserver(() => this.isMoved || this.open()).observe(svg.parentElement);
  }

  get frame() {
    return this.svg.getBoundingClientRect();
  }

  get fittingScale() {
    const { width, height } = this.frame;
    return Math.min(1.15, (width - 16) / this.size.width, (height - 16) / this.size.height);
  }

  /** The first view: all of the diagram, or the start of a plan that would be too small to read. */
  open() {
    const { width, height } = this.frame;
    if (width === 0 || this.size.width === 0) return;
    if (this.svg.closest("#plan") && this.fittingScale < 0.7) {
      const scale = Math.max(0.65, Math.min(0.9, (width - 16) / this.size.width));
      const spare = width - scale * this.size.width;
      const first = this.svg.querySelector(".box").transform.baseVal[0].matrix;
      const left = spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, width / 3 - scale * first.e));
      this.show(left, Math.min(8, height / 3 - scale * first.f), scale);
    } else {
      this.fit();
    }
    this.isMoved = false;
  }

  fit() {
    const { width, height } = this.frame;
    const scale = this.fittingScale;
    this.show((width - scale * this.size.width) / 2, (height - scale * this.size.height) / 2, scale);
  }

  zoom(factor, x = this.frame.width / 2, y = this.frame.height / 2) {
    const scale = Math.max(Math.min(0.2, this.fittingScale), Math.min(3, this.scale * factor));
    const change = scale / this.scale;
    this.show(x - (x - this.x) * change, y - (y - this.y) * change, scale);
  }

  pan(right, down) {
    this.show(this.x + right, this.y + down, this.scale);
  }

  /** Brings a box into view, near enough to be read if that is asked for. */
  reveal(box, legibly) {
    if (!this.isPlaced) this.open();
    const isFar = legibly && this.scale < Viewport.LEGIBLE;
    if (isFar) this.zoom(0.85 / this.scale);
    const { frame } = this;
    const place = box.getBoundingClientRect();
    const centre = (start, end) => (frame[start] + frame[end] - place[start] - place[end]) / 2;
    const isOut = (start, end) => isFar || place[start] < frame[start] || place[end] > frame[end];
    const right = isOut("left", "right") ? centre("left", "right") : 0;
    const down = isOut("top", "bottom") ? centre("top", "bottom") : 0;
    if (right || down) this.pan(right, down);
  }

  /** Fits several boxes to the frame, unless they can all be read as they are. */
  enclose(boxes) {
    const { frame } = this;
    const places = boxes.map((box) => box.getBoundingClientRect());
    const [left, top] = ["left", "top"].map((side) => Math.min(...places.map((place) => place[side])));
    const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...places.map((place) => place[side])));
    const isInView = left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom;
    if (isInView && this.scale >= Viewport.LEGIBLE) return;
    this.pan((frame.left + frame.right - left - right) / 2, (frame.top + frame.bottom - top - bottom) / 2);
    this.zoom(Math.min(0.9 / this.scale, (frame.width - 40) / (right - left), (frame.height - 40) / (bottom - top)));
  }

  show(x, y, scale) {
    Object.assign(this, { x, y, scale, isPlaced: true, isMoved: true });
    this.scene.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    this.svg.classList.toggle("distant", scale < Viewport.LEGIBLE);
  }

  /** A wheel or two fingers pan. With Ctrl they zoom, which is also how a browser reports a pinch. */
  wheel(event) {
    event.preventDefault();
    const unit = event.deltaMode ? 20 : 1;
    if (event.ctrlKey || event.metaKey) {
      const turn = Math.max(-30, Math.min(30, event.deltaY * unit));
      this.zoomAt(Math.exp(-turn / 100), event);
    } else {
      this.pan(-event.deltaX * unit, -event.deltaY * unit);
    }
  }

  zoomAt(factor, { clientX, clientY }) {
    const { left, top } = this.frame;
    this.zoom(factor, clientX - left, clientY - top);
  }

  press(event) {
    if (event.button === 0) this.pointers.set(event.pointerId, event);
    this.isDragged = false;
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!last || (!this.isDragged && distance(event, last) < 4)) return;
    this.isDragged = true;
    this.svg.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      this.zoomAt(distance(event, other) / distance(last, other), other);
    } else {
      this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    }
  }
}
