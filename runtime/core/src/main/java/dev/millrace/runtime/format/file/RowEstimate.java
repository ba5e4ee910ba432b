package dev.millrace.runtime.format.file;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.Layout;
import dev.millrace.runtime.format.RecordScanner;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.table.plan.stats.TableStats;

/** Tells the optimizer about how many rows there are, from the beginning of the largest file. */
final class RowEstimate {
  private static final int SAMPLE_BYTES = 256 * 1024;

  /** About how much text shrinks when it is compressed. */
  private static final int COMPRESSION = 4;

  private RowEstimate() {}

  static TableStats of(FileInput input, long limit) {
    // Planning must not reach a server.
    if (!input.files().isLocal()) {
      return TableStats.UNKNOWN;
    }
    try {
      List<FileSplit> files = input.files().list();
      if (files.isEmpty()) {
        return TableStats.UNKNOWN;
      }
      FileSplit largest = Collections.max(files, Comparator.comparingLong(RowEstimate::textSize));
      long allBytes = files.stream().mapToLong(RowEstimate::textSize).sum();
      long rows = Math.round(rowsPerByte(input, largest) * (double) allBytes);
      return new TableStats(Math.max(1, Math.min(limit, rows)));
    } catch (IOException | BrokenInput | DataException e) {
      return TableStats.UNKNOWN; // The data need not be there, or be right, until the job runs.
    }
  }

  private static double rowsPerByte(FileInput input, FileSplit file)
      throws IOException, BrokenInput {
    Layout layout = input.layout(file.path());
    try (InputStream text = input.open(file.path(), layout.data().offset())) {
      RecordScanner records =
          new RecordScanner(text, layout.data(), layout.framing(), input.format().sizeLimit());
      double rows = 0;
      while (records.next()) {
        rows++;
        if (records.offset() >= SAMPLE_BYTES) {
          return rows / (double) records.offset();
        }
      }
      return rows / (double) Math.max(1, textSize(file));
    }
  }

  private static long textSize(FileSplit file) {
    return file.size() * (Compression.isUsedBy(file.path()) ? COMPRESSION : 1);
  }
}
