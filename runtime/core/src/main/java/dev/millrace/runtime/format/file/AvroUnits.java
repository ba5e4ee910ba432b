package dev.millrace.runtime.format.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.format.Origin;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.apache.flink.core.fs.Path;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Stops the job at an Avro file whose numbers are in other units than its columns. Avro matches a
 * file's fields to the columns by their raw types alone, and Flink 2.2.1 then takes microseconds
 * for milliseconds, and any decimal's digits for those of the declared scale.
 */
record AvroUnits(RowType columns, FileSet files) implements Serializable {
  private static final byte[] MAGIC = {'O', 'b', 'j', 1};
  private static final int LONGEST_ENTRY = 16 << 20;
  private static final ObjectMapper JSON = new ObjectMapper();

  /** What is no Avro file is left for Flink to report. */
  void check(Path file) {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(file.getFileSystem().open(file)))) {
      if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
        return;
      }
      for (long count = number(in); count != 0; count = number(in)) {
        if (count < 0) {
          var unusedSize = number(in);
        }
        for (long entry = 0; entry < Math.abs(count); entry++) {
          String key = new String(bytes(in), UTF_8);
          byte[] value = bytes(in);
          if (key.equals("avro.schema")) {
            JsonNode schema = JSON.readTree(value);
            compare(columns, schema, "", schema, file);
            return;
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void compare(
      LogicalType type, JsonNode stored, String column, JsonNode schema, Path file) {
    String unit = stored.path("logicalType").asText();
    if (stored.isArray()) {
      stored.forEach(branch -> compare(type, branch, column, schema, file));
    } else if (stored.isTextual()) {
      String name = stored.asText().substring(stored.asText().lastIndexOf('.') + 1);
      definitionOf(name, schema).ifPresent(defined -> compare(type, defined, column, schema, file));
    } else if (type instanceof RowType row) {
      for (JsonNode field : stored.path("fields")) {
        int index = row.getFieldIndex(field.path("name").asText());
        if (index >= 0) {
          compare(
              row.getTypeAt(index),
              field.path("type"),
              (column.isEmpty() ? "" : column + ".") + row.getFieldNames().get(index),
              schema,
              file);
        }
      }
    } else if (type instanceof ArrayType array) {
      compare(array.getElementType(), stored.path("items"), column, schema, file);
    } else if (type instanceof MapType map) {
      compare(map.getValueType(), stored.path("values"), column, schema, file);
    } else if (type.is(LogicalTypeFamily.TIMESTAMP) && unit.matches(".*-(micros|nanos)")) {
      throw refusal(
          file,
          column,
          unit
              + ", which Flink would read as milliseconds; declare it as BIGINT, and convert it in a view");
    } else if (type instanceof DecimalType decimal
        && unit.equals("decimal")
        && (stored.path("scale").asInt() != decimal.getScale()
            || stored.path("precision").asInt() > decimal.getPrecision())) {
      throw refusal(
          file,
          column,
          "DECIMAL(%s, %s); declare it as that, and cast it in a view"
              .formatted(stored.path("precision").asInt(), stored.path("scale").asInt()));
    }
  }

  private DataException refusal(Path file, String column, String stored) {
    return files
        .origin(file)
        .failure(Origin.NO_LINE, "column '" + column + "' is stored as " + stored);
  }

  /** A record or a fixed is spelled out once, and then goes by its name. */
  private static Optional<JsonNode> definitionOf(String name, JsonNode node) {
    if (node.path("type").asText().matches("record|fixed")
        && ("." + node.path("name").asText()).endsWith("." + name)) {
      return Optional.of(node);
    }
    return StreamSupport.stream(node.spliterator(), false)
        .flatMap(child -> definitionOf(name, child).stream())
        .findFirst();
  }

  private static byte[] bytes(DataInputStream in) throws IOException {
    long length = number(in);
    if (length < 0 || length > LONGEST_ENTRY) {
      throw new EOFException("the header of the Avro file is damaged");
    }
    return in.readNBytes((int) length);
  }

  /** Avro writes seven bits to a byte, with the sign in the lowest. */
  private static long number(DataInputStream in) throws IOException {
    long bits = 0;
    for (int shift = 0; ; shift += 7) {
      int next = in.readUnsignedByte();
      bits |= (long) (next & 0x7f) << shift;
      if (next < 0x80) {
        return (bits >>> 1) ^ -(bits & 1);
      }
    }
  }
}
