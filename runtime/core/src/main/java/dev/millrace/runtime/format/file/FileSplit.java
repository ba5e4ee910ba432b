package dev.millrace.runtime.format.file;

import dev.millrace.runtime.format.RecordScanner.Position;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.fs.Path;

/**
 * A run of whole records in a file. Offsets count bytes of UTF-8, after decompressing.
 *
 * @param size the file's size when it was found
 * @param from where reading goes on; {@link Position#START} stands for the first record
 * @param end the offset after the last record, or {@link #TO_THE_END}
 */
record FileSplit(Path path, long size, long modified, Position from, long end)
    implements SourceSplit {
  static final long TO_THE_END = Long.MAX_VALUE;

  @Override
  public String splitId() {
    return path + ":" + end;
  }

  boolean isFirst() {
    return from.offset() == 0;
  }

  FileSplit startingAt(Position position) {
    return new FileSplit(path, size, modified, position, end);
  }

  FileSplit endingAt(long offset) {
    return new FileSplit(path, size, modified, from, offset);
  }
}
