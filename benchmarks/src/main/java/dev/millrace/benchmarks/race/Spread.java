package dev.millrace.benchmarks.race;

import java.util.Locale;
import java.util.stream.DoubleStream;

/** A figure over several runs. All its parts are NaN if no run has the figure. */
record Spread(double median, double least, double most) {
  static Spread of(DoubleStream figures) {
    double[] sorted = figures.filter(Double::isFinite).sorted().toArray();
    int count = sorted.length;
    return count == 0
        ? new Spread(Double.NaN, Double.NaN, Double.NaN)
        : new Spread(
            (sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[0], sorted[count - 1]);
  }

  String text() {
    return Double.isNaN(median)
        ? ""
        : String.format(Locale.ROOT, "%.2f (%.2f–%.2f)", median, least, most);
  }
}
