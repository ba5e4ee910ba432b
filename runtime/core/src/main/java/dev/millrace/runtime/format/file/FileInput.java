package dev.millrace.runtime.format.file;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.Layout;
import dev.millrace.runtime.format.Origin;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RecordScanner.Position;
import dev.millrace.runtime.format.RowShape;
import dev.millrace.runtime.format.RowShape.DataColumn;
import dev.millrace.runtime.format.Utf8Text;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.ValueParser;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a source reads, and how.
 *
 * @param metadata the fields that follow the projected columns in each row
 */
record FileInput(FileSet files, RecordFormat format, RowShape shape, List<FileMetadata> metadata)
    implements Serializable {

  /** Whether offsets in the text are offsets in the file, so that a reader can start at any. */
  boolean isSeekable(Path file) {
    return !Compression.isUsedBy(file) && format.spelling().isUtf8();
  }

  Layout layout(Path file) throws IOException {
    try (InputStream text = new BufferedInputStream(open(file, 0))) {
      Position start = Utf8Text.skipMark(text);
      return format.ofFile(text, start, shape, files.partitionOf(file).keySet());
    } catch (BrokenInput e) {
      throw files.origin(file).failure(Origin.NO_LINE, e.getMessage());
    }
  }

  /** The file's text as UTF-8, from an offset on. */
  InputStream open(Path file, long offset) throws IOException {
    FSDataInputStream raw = file.getFileSystem().open(file);
    try {
      if (isSeekable(file)) {
        raw.seek(offset);
        return raw;
      }
      InputStream text = Utf8Text.of(Compression.unpack(file, raw), format.spelling());
      text.skipNBytes(offset);
      return text;
    } catch (IOException | RuntimeException e) {
      raw.close();
      throw e;
    }
  }

  /** By slot, the values that are the same in every row of a file. */
  Map<Integer, Object> given(FileSplit split) throws IOException {
    Map<Integer, Object> given = new HashMap<>();
    Map<String, @Nullable String> partition = files.partitionOf(split.path());
    for (DataColumn column : shape.columns()) {
      String text = partition.get(column.name());
      try {
        Object value =
            text == null || !column.isRead()
                ? null
                : new ValueParser(column.type(), format.spelling().withoutOptions()).parse(text);
        if (value != null) {
          given.put(column.slot(), value);
        }
      } catch (BadValue e) {
        throw files
            .origin(split.path())
            .failure(Origin.NO_LINE, "the folder of column '" + column.name() + "': " + e.reason());
      }
    }
    for (int i = 0; i < metadata.size(); i++) {
      given.put(shape.arity() - metadata.size() + i, metadata.get(i).of(split));
    }
    return given;
  }
}
