package dev.millrace.benchmarks.job;

import java.util.Optional;

/**
 * How many rows a table has, and the sum of their hashes. Neither depends on the order of the rows,
 * on which task wrote them, or on rows that were taken back.
 */
public record Digest(long rows, long hash) {
  private static final String PREFIX = "digest> ";

  public static Optional<Digest> parse(String line) {
    if (!line.startsWith(PREFIX)) {
      return Optional.empty();
    }
    String[] words = line.split(" ", -1);
    return Optional.of(new Digest(Long.parseLong(words[1]), Long.parseUnsignedLong(words[3], 16)));
  }

  public Digest plus(Digest other) {
    return new Digest(rows + other.rows, hash + other.hash);
  }

  public String line() {
    return PREFIX + rows + " rows " + Long.toHexString(hash);
  }
}
