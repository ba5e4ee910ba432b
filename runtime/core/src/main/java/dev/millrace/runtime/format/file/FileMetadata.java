package dev.millrace.runtime.format.file;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.DataType;

/** The metadata columns of Flink's filesystem connector. */
enum FileMetadata {
  PATH("file.path"),
  NAME("file.name"),
  SIZE("file.size"),
  MODIFIED("file.modification-time");

  private final String key;

  FileMetadata(String key) {
    this.key = key;
  }

  static FileMetadata named(String key) {
    return Arrays.stream(values()).filter(field -> field.key.equals(key)).findAny().orElseThrow();
  }

  static Map<String, DataType> types() {
    Map<String, DataType> types = new LinkedHashMap<>();
    types.put(PATH.key, DataTypes.STRING().notNull());
    types.put(NAME.key, DataTypes.STRING().notNull());
    types.put(SIZE.key, DataTypes.BIGINT().notNull());
    types.put(MODIFIED.key, DataTypes.TIMESTAMP_LTZ(3).notNull());
    return types;
  }

  Object of(FileSplit file) {
    return switch (this) {
      case PATH -> StringData.fromString(file.path().getPath());
      case NAME -> StringData.fromString(file.path().getName());
      case SIZE -> file.size();
      case MODIFIED -> TimestampData.fromEpochMillis(file.modified());
    };
  }
}
