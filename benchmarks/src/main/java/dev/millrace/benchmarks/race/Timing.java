package dev.millrace.benchmarks.race;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** When a process ran, the most memory that it had resident, and when it printed what. */
public record Timing(Instant began, Instant ended, double peakMebibytes, List<Line> output) {
  /** A line of standard output. */
  public record Line(Instant time, String text) {}

  public double seconds() {
    return secondsUntil(ended);
  }

  public double secondsUntil(Instant moment) {
    return Duration.between(began, moment).toNanos() / 1e9;
  }

  /** The time until the first line of a kind, which there must be. */
  public double secondsUntil(Predicate<String> kind) {
    return secondsUntil(
        output.stream()
            .filter(line -> kind.test(line.text()))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("The line to time is not in " + text()))
            .time());
  }

  public List<String> text() {
    return output.stream().map(Line::text).toList();
  }
}
