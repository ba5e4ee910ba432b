package dev.millrace.benchmarks.race;

/**
 * The figures of one run. One that cannot be known is NaN.
 *
 * @param seconds what the race is about: the whole process, the time to its first row, or a goal's
 *     share of Maven's time
 * @param startUp the seconds before Flink runs the job, or Maven the goal
 * @param whole the seconds from the start of the process to its end
 */
public record Sample(double seconds, double startUp, double whole, double peakMebibytes) {
  double execution() {
    return whole - startUp;
  }
}
