package dev.millrace.compiler.diagram;

/**
 * The direction and the measures of a diagram.
 *
 * @param narrowest the least width of a box
 * @param widestText the width at which the text of a box is broken
 * @param gap between one layer of boxes and the next
 * @param distantSize the largest letters for a name that is seen from afar
 */
record Shape(
    boolean isDownwards, double narrowest, double widestText, double gap, double distantSize) {
  static final Shape ACROSS = new Shape(false, 150, 275, 40, 30);
  static final Shape DOWN = new Shape(true, 150, 360, 28, 30);

  /**
   * For a diagram that is first seen from afar, where a name needs room and arrows run together.
   */
  Shape roomy() {
    return isDownwards
        ? new Shape(true, 240, widestText, 80, 60)
        : new Shape(false, 400, 380, 130, 60);
  }
}
