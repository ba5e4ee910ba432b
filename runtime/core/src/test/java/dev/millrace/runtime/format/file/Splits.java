package dev.millrace.runtime.format.file;

import dev.millrace.runtime.format.Codec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.Row;

/** Cuts and reads a file as the source's enumerator and readers do, on one thread. */
record Splits(Codec codec, FileInput input) {
  static Splits of(Codec codec, Path file) {
    FileSet files = new FileSet("data", new org.apache.flink.core.fs.Path(file.toUri()), null, "");
    return new Splits(codec, new FileInput(files, codec.format(), codec.shape(), List.of()));
  }

  List<FileSplit> cut(long splitSize) throws IOException {
    Cutter cutter = new Cutter(input, splitSize);
    List<FileSplit> splits = new ArrayList<>(input.files().list());
    int before;
    do {
      before = splits.size();
      if (cutter.isWorthCutting(splits.get(before - 1))) {
        splits.addAll(cutter.cut(splits.remove(before - 1)));
      }
    } while (splits.size() > before);
    return splits;
  }

  List<Row> rows(long splitSize) throws IOException {
    return rows(splitSize, Integer.MAX_VALUE);
  }

  /** Goes through a checkpoint and a restore each time that a reader has given so many rows. */
  List<Row> rows(long splitSize, int rowsPerRun) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (FileSplit split : cut(splitSize)) {
      for (FileSplit rest = split; rest != null; ) {
        rest = run(rest, rowsPerRun, rows);
      }
    }
    return rows;
  }

  private FileSplit run(FileSplit split, int most, List<Row> rows) throws IOException {
    try (SplitRows reader = SplitRows.open(input, split, new SimpleCounter())) {
      for (int left = most; left > 0; left--) {
        RowData row = reader.next();
        if (row == null) {
          return null;
        }
        rows.add(codec.external(row));
      }
      return StateSerializers.SPLIT.deserialize(1, StateSerializers.SPLIT.serialize(reader.rest()));
    }
  }
}
