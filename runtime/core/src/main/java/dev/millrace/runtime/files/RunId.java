package dev.millrace.runtime.files;

import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;

/** Names one start of a job. Ids sort by time, and so do the files that are named after them. */
record RunId(String text) implements Serializable {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  static RunId startingAt(Instant time) {
    return new RunId(TIME.format(time) + "-" + UUID.randomUUID().toString().substring(0, 8));
  }

  boolean startedBefore(RunId other) {
    return text.compareTo(other.text) < 0;
  }

  String filePrefix() {
    return "part-" + text;
  }
}
