package dev.millrace.runtime.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.IOUtils;

/** The files that one attempt of one batch task stages. */
final class PartFiles {
  private record Part(String name, FSDataOutputStream out, BulkWriter<RowData> writer) {}

  private final Folder folder;
  private final RunId run;
  private final String prefix;
  private final PartFormat format;
  private final BulkWriter.Factory<RowData> writers;
  private final int maxOpen;

  /** By partition, the one unused for longest first. */
  private final Map<String, Part> open = new LinkedHashMap<>(16, 0.75f, true);

  private final SortedMap<String, Long> finished = new TreeMap<>();
  private long rows;

  PartFiles(
      Folder folder,
      RunId run,
      String attempt,
      PartFormat format,
      MetricGroup metrics,
      int maxOpen) {
    this.folder = folder;
    this.run = run;
    this.prefix = run.filePrefix() + "-" + attempt;
    this.format = format;
    this.writers = format.writers(metrics);
    this.maxOpen = maxOpen;
  }

  void write(RowData row) throws IOException {
    String partition = format.partitioning().folderOf(row);
    Part part = open.get(partition);
    if (part == null) {
      part = begin(partition);
    }
    part.writer().addElement(row);
    if (++rows % PartFormat.ROWS_BETWEEN_SIZE_CHECKS == 0
        && part.out().getPos() >= format.maxBytes()) {
      finish(partition);
    }
  }

  /** A file without rows, which still has the format's header or schema. */
  void writeEmpty() throws IOException {
    begin("");
  }

  /** Returns the files by their final names, with their sizes. */
  SortedMap<String, Long> finish() throws IOException {
    try {
      for (String partition : List.copyOf(open.keySet())) {
        finish(partition);
      }
    } finally {
      open.values().forEach(part -> IOUtils.closeQuietly(part.out()));
    }
    return finished;
  }

  private Part begin(String partition) throws IOException {
    if (open.size() == maxOpen) {
      finish(open.keySet().iterator().next());
    }
    int number = finished.size() + open.size();
    String name =
        String.format(Locale.ROOT, "%s%s-%05d%s", partition, prefix, number, format.ending());
    FSDataOutputStream out = folder.create(Ledger.parked(run, name));
    Part part = new Part(name, out, writers.create(out));
    open.put(partition, part);
    return part;
  }

  private void finish(String partition) throws IOException {
    Part part = requireNonNull(open.remove(partition));
    try (FSDataOutputStream out = part.out()) {
      part.writer().flush();
      part.writer().finish();
      // The files that these replace are deleted, so these must first be on the disk.
      out.sync();
      finished.put(part.name(), out.getPos());
    }
  }
}
