package dev.millrace.runtime.format.file;

import dev.millrace.runtime.DataException;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.metrics.SimpleCounter;

/**
 * Reads the beginning of a large file while the job is still being planned, and drops the rows.
 * Planning leaves a core idle, on which the JVM can compile the reader before the tasks need it.
 */
public final class Rehearsal {
  /** Whether the job will run in the process that plans it. */
  public static final ConfigOption<Boolean> WANTED =
      ConfigOptions.key("millrace.rehearse-reading").booleanType().defaultValue(false);

  private static final long BYTES = 48L << 20;
  private static final AtomicBoolean DONE = new AtomicBoolean();

  private Rehearsal() {}

  static void start(FileInput input) {
    if (input.files().isLocal() && !DONE.get()) {
      Thread thread = new Thread(() -> read(input), "millrace-rehearsal");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void read(FileInput input) {
    try {
      List<FileSplit> files = input.files().list();
      if (files.stream().mapToLong(FileSplit::size).sum() < BYTES || DONE.getAndSet(true)) {
        return;
      }
      FileSplit file = Collections.max(files, Comparator.comparingLong(FileSplit::size));
      // As a later split, since the first one tells the user what is odd about its file.
      FileSplit part = file.startingAt(input.layout(file.path()).data());
      try (SplitRows rows = SplitRows.open(input, part, new SimpleCounter())) {
        while (rows.offset() < BYTES && rows.next() != null) {}
      }
    } catch (IOException | DataException e) {
      // The job meets the same fault, and reports it.
    }
  }
}
