package dev.millrace.compiler.importing.avro;

import dev.millrace.compiler.importing.avro.AvroType.Held;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;

/** Avro's types that have no parts, as Flink 2.2.1 reads them. */
final class Primitives {
  static final List<String> NAMES =
      List.of("null", "boolean", "int", "long", "float", "double", "bytes", "string");

  /** Avro reads each of these as the last in its list, and loses nothing. */
  private static final List<List<DataType>> PROMOTIONS =
      List.of(
          List.of(DataTypes.INT(), DataTypes.BIGINT()),
          List.of(DataTypes.INT(), DataTypes.FLOAT(), DataTypes.DOUBLE()),
          List.of(DataTypes.STRING(), DataTypes.BYTES()));

  private Primitives() {}

  /** A logical type that is unknown, or on the wrong type, is ignored, as Avro says. */
  static Optional<Held> of(String name, JsonValue schema) {
    String logical = schema.text("logicalType");
    return Optional.ofNullable(
        switch (name) {
          case "boolean" -> held(DataTypes.BOOLEAN());
          case "int" ->
              switch (logical) {
                case "date" -> held(DataTypes.DATE());
                case "time-millis" -> held(DataTypes.TIME(3));
                default -> held(DataTypes.INT());
              };
          case "long" -> ofLong(logical);
          case "float" -> held(DataTypes.FLOAT());
          case "double" -> held(DataTypes.DOUBLE());
          case "string" -> held(DataTypes.STRING());
          case "bytes" -> ofBytes(schema, DataTypes.BYTES());
          case "fixed" ->
              ofBytes(schema, DataTypes.VARBINARY(Math.max(1, schema.count("size"))))
                  .blockedBy("a fixed");
          default -> null;
        });
  }

  /** The type that holds the values of all the branches of a union. */
  static AvroType widest(List<AvroType> branches) {
    for (List<DataType> chain : PROMOTIONS) {
      if (chain.stream().<AvroType>map(Primitives::held).toList().containsAll(branches)) {
        return held(chain.get(chain.size() - 1));
      }
    }
    return new AvroType.Lost("a union of unlike types");
  }

  /** Flink would read any timestamp as milliseconds, and has no instants in Avro files. */
  private static Held ofLong(String logical) {
    Held number = held(DataTypes.BIGINT());
    return switch (logical) {
      case "timestamp-millis" -> held(DataTypes.TIMESTAMP(3)).remark("in UTC");
      case "local-timestamp-millis" -> held(DataTypes.TIMESTAMP(3));
      case "timestamp-micros" -> number.remark("microseconds since 1970, in UTC");
      case "timestamp-nanos" -> number.remark("nanoseconds since 1970, in UTC");
      case "local-timestamp-micros" -> number.remark("microseconds since 1970, in local time");
      case "local-timestamp-nanos" -> number.remark("nanoseconds since 1970, in local time");
      case "time-micros" -> number.remark("microseconds since midnight");
      default -> number;
    };
  }

  private static Held ofBytes(JsonValue schema, DataType bytes) {
    if (schema.text("logicalType").equals("duration")) {
      return held(bytes).remark("a duration: months, days and milliseconds, of four bytes each");
    } else if (!schema.text("logicalType").equals("decimal")) {
      return held(bytes);
    }
    int precision = schema.count("precision");
    int scale = schema.text("scale").isEmpty() ? 0 : schema.count("scale");
    if (precision == 0 || scale > precision) {
      throw schema
          .required("precision")
          .wrong("the precision must be above 0, and not below the scale");
    }
    return precision <= DecimalType.MAX_PRECISION
        ? held(DataTypes.DECIMAL(precision, scale))
        : held(bytes)
            .remark(
                "a decimal(%d, %d), which has more digits than a DECIMAL"
                    .formatted(precision, scale));
  }

  private static Held held(DataType type) {
    return Held.of(type.getLogicalType());
  }
}
