package dev.millrace.compiler.code;

import dev.millrace.runtime.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RawType;
import org.apache.flink.table.types.logical.StructuredType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Writes Flink types as calls of {@link DataTypes}. */
public final class TypeCode {
  private TypeCode() {}

  /**
   * The code for a type. That a timestamp is a time attribute is left out.
   *
   * @throws UnsupportedOperationException for a type that no column can have
   */
  public static Code of(LogicalType type) {
    Code code = nullable(type);
    return type.isNullable() ? code : code.call("notNull");
  }

  private static Code nullable(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case BOOLEAN, TINYINT, SMALLINT, BIGINT, FLOAT, DOUBLE, DATE, VARIANT ->
          type(type.getTypeRoot().name());
      case INTEGER -> type("INT");
      case CHAR, BINARY -> sized(type.getTypeRoot().name(), type);
      case VARCHAR -> isUnlimited(type) ? type("STRING") : sized("VARCHAR", type);
      case VARBINARY -> isUnlimited(type) ? type("BYTES") : sized("VARBINARY", type);
      case DECIMAL ->
          type("DECIMAL", LogicalTypeChecks.getPrecision(type), LogicalTypeChecks.getScale(type));
      case TIME_WITHOUT_TIME_ZONE -> type("TIME", LogicalTypeChecks.getPrecision(type));
      case TIMESTAMP_WITHOUT_TIME_ZONE -> type("TIMESTAMP", LogicalTypeChecks.getPrecision(type));
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          type("TIMESTAMP_LTZ", LogicalTypeChecks.getPrecision(type));
      // The planner keeps every interval as months or as milliseconds.
      case INTERVAL_YEAR_MONTH -> type("INTERVAL", type("MONTH"));
      case INTERVAL_DAY_TIME -> type("INTERVAL", type("SECOND", 3));
      case ARRAY, MULTISET, MAP ->
          type(type.getTypeRoot().name(), type.getChildren().stream().map(TypeCode::of).toList());
      case ROW -> type("ROW", fields(type));
      case STRUCTURED_TYPE ->
          type("STRUCTURED", structuredClass((StructuredType) type), fields(type));
      case RAW ->
          Code.of(
              Column.class,
              "raw",
              ((RawType<?>) type).getOriginatingClass(),
              ((RawType<?>) type).getSerializerString());
      default ->
          throw new UnsupportedOperationException(
              "Flink cannot compute with " + type.asSummaryString());
    };
  }

  private static Object structuredClass(StructuredType type) {
    return type.getImplementationClass()
        .<Object>map(loaded -> loaded)
        .or(type::getClassName)
        .orElseThrow();
  }

  private static List<Code> fields(LogicalType type) {
    List<String> names = LogicalTypeChecks.getFieldNames(type);
    return IntStream.range(0, names.size())
        .mapToObj(index -> type("FIELD", names.get(index), of(type.getChildren().get(index))))
        .toList();
  }

  /** The empty literal has a length of 0, which cannot be declared. */
  private static Code sized(String name, LogicalType type) {
    int length = LogicalTypeChecks.getLength(type);
    return length > 0 ? type(name, length) : type(name.startsWith("VAR") ? name : "VAR" + name, 1);
  }

  private static boolean isUnlimited(LogicalType type) {
    return LogicalTypeChecks.getLength(type) == Integer.MAX_VALUE;
  }

  private static Code type(String name, Object... arguments) {
    return Code.of(DataTypes.class, name, arguments);
  }
}
