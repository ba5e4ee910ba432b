package dev.millrace.compiler;

import java.util.ArrayList;
import java.util.List;

/** Measures a diagram as a browser has drawn it. */
final class Geometry {
  /** An expression for {@link Browser#each}. */
  static final String IS_IN_VIEW =
      "((box, frame) => box.top >= frame.top && box.bottom <= frame.bottom"
          + " && box.left >= frame.left && box.right <= frame.right)"
          + "(e.getBoundingClientRect(), e.ownerSVGElement.getBoundingClientRect())";

  /** Relative luminance, as the Web Content Accessibility Guidelines define it. */
  private static final String LIGHTNESS =
      """
      const lightness = (shape) => {
        const [red, green, blue] = getComputedStyle(shape).fill.match(/\\d+/g).map((part) =>
            part <= 10 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
      };
      """;

  private Geometry() {}

  static double measure(Browser browser, String selector, String side) {
    return Double.parseDouble(browser.each(selector, "e.getBoundingClientRect()." + side).get(0));
  }

  /**
   * Boxes that overlap, arrows that cross a box, and text that leaves its box or meets other text.
   */
  static List<String> faults(Browser browser, String diagram) {
    return texts(
        browser,
        """
        const root = document.querySelector(arguments[0]);
        const faults = [];
        const place = (shape) => shape.getBoundingClientRect();
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        const pairs = (all, visit) => all.forEach((a, at) => all.slice(at + 1).forEach((b) => visit(a, b)));
        const boxes = [...root.querySelectorAll(".box, .label")].map((box) =>
            ({ box, name: box.dataset.id ?? box.textContent, place: place(box.querySelector("rect")) }))
          .filter(({ place }) => place.width > 0);
        if (!boxes.length) faults.push("nothing is drawn");
        pairs(boxes, (a, b) => meet(a.place, b.place) && faults.push(a.name + " overlaps " + b.name));
        for (const { box, name, place: outer } of boxes) {
          // A line's height includes room that no letter fills.
          const lines = [...box.querySelectorAll("text")].map((text) => {
            const { left, right, top, bottom, height } = place(text);
            return { text: text.textContent, left, right, top: top + height / 5, bottom: bottom - height / 5 };
          }).filter((line) => line.right > line.left);
          lines
            .filter((line) => line.left < outer.left || line.right > outer.right || line.top < outer.top || line.bottom > outer.bottom)
            .forEach((line) => faults.push(line.text + " leaves " + name));
          pairs(lines, (a, b) => meet(a, b) && faults.push(a.text + " meets " + b.text));
        }
        for (const line of root.querySelectorAll(".arrow .line")) {
          const { from, to } = line.parentNode.dataset;
          const around = place(line);
          const near = boxes.filter(({ box, place }) => box.dataset.id && ![from, to].includes(box.dataset.id) && meet(place, around));
          const length = near.length && line.getTotalLength();
          for (let along = 0; along < length; along += 25) {
            const { x, y } = line.getPointAtLength(along).matrixTransform(line.getScreenCTM());
            const crossed = near.find(({ place }) => meet(place, { left: x, right: x, top: y, bottom: y }));
            if (crossed) faults.push(`the arrow from ${from} to ${to} crosses ${crossed.name}`);
          }
        }
        return faults;
        """,
        diagram);
  }

  static double lightness(Browser browser, String selector) {
    return browser
        .run(LIGHTNESS + "return lightness(document.querySelector(arguments[0]))", selector)
        .asDouble();
  }

  /** Those whose contrast is below the guidelines' 4.5 to 1. */
  static List<String> faintTexts(Browser browser) {
    return texts(
        browser,
        LIGHTNESS
            + """
            const behind = (text) =>
              text.closest(".mark, .label")?.querySelector("rect") ??
              text.closest(".box").querySelector(text.matches(".number") ? ".badge" : text.matches(".name, .tag") ? ".head" : ".body");
            return [...document.querySelectorAll("text, tspan")].filter((text) => {
              const [one, other] = [text, behind(text)].map((shape) => lightness(shape) + 0.05);
              return Math.max(one / other, other / one) < 4.5;
            }).map((text) => text.textContent);
            """);
  }

  private static List<String> texts(Browser browser, String script, Object... arguments) {
    List<String> texts = new ArrayList<>();
    browser.run(script, arguments).forEach(text -> texts.add(text.asText()));
    return texts;
  }
}
