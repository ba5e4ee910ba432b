package dev.millrace.benchmarks.race;

import dev.millrace.benchmarks.job.Digest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The final rows of a job, or their digest. */
public record Rows(List<String> lines) {
  private static final Pattern CHANGE = Pattern.compile("(?:\\w+> )?([+-])[IUD]\\[(.*)]");
  private static final Pattern FRACTION = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");

  /** Flink gives a decimal quotient six places, where DuckDB gives a double. */
  private static final double TOLERANCE = 1e-6;

  public static boolean isChange(String line) {
    return CHANGE.matcher(line).matches();
  }

  /** Reads what {@code print} or {@code digest} sinks wrote, which must leave some row. */
  public static Rows in(List<String> output, boolean keepOrder) {
    List<String> rows = new ArrayList<>();
    for (String line : output) {
      Matcher change = CHANGE.matcher(line);
      if (!change.matches()) {
        continue;
      }
      if (change.group(1).equals("+")) {
        rows.add(change.group(2));
      } else if (!rows.remove(change.group(2))) {
        throw new IllegalStateException("It took back a row that it never gave: " + line);
      }
    }
    output.stream()
        .flatMap(line -> Digest.parse(line).stream())
        .reduce(Digest::plus)
        .filter(digest -> digest.rows() != 0)
        .ifPresent(digest -> rows.add(digest.line()));
    if (rows.isEmpty()) {
      throw new IllegalStateException("It gave no rows, so there is nothing to compare");
    }
    return new Rows(keepOrder ? rows : rows.stream().sorted().toList());
  }

  Optional<String> differenceFrom(Rows other) {
    if (lines.size() != other.lines.size()) {
      return Optional.of("%d rows against %d".formatted(lines.size(), other.lines.size()));
    }
    return IntStream.range(0, lines.size())
        .filter(row -> !sameRow(lines.get(row), other.lines.get(row)))
        .mapToObj(row -> "[%s] against [%s]".formatted(lines.get(row), other.lines.get(row)))
        .findFirst();
  }

  private static boolean sameRow(String one, String other) {
    String[] these = one.split(", ", -1);
    String[] those = other.split(", ", -1);
    return these.length == those.length
        && IntStream.range(0, these.length).allMatch(cell -> sameCell(these[cell], those[cell]));
  }

  private static boolean sameCell(String one, String other) {
    return one.equals(other)
        || (FRACTION.matcher(one).matches()
            && FRACTION.matcher(other).matches()
            && Math.abs(Double.parseDouble(one) - Double.parseDouble(other)) <= TOLERANCE);
  }
}
