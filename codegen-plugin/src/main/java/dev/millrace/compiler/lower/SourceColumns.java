package dev.millrace.compiler.lower;

import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.ColumnSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.VarCharType;

/**
 * The declared columns of a source, which are known before the pipeline's mode is.
 *
 * @param types of those that declare one and have no problem, by name
 */
public record SourceColumns(
    SourceSpec source, Map<String, LogicalType> types, List<String> key, boolean isWhole) {

  public static SourceColumns of(SourceSpec source, Problems problems) {
    int failures = problems.failures();
    Limits.checkColumns(source.name(), source.columns().size());
    Map<String, LogicalType> types = new HashMap<>();
    for (ColumnSpec column : source.columns()) {
      Text type = column.type();
      if (type != null) {
        problems.check(() -> types.put(column.name().value(), TypeNames.parse(type)));
      }
    }
    List<String> stored =
        source.columns().stream()
            .filter(SourceColumns::isPhysical)
            .map(column -> column.name().value())
            .toList();
    if (stored.isEmpty()) {
      problems.add(
          ProblemKind.BAD_VALUE.at(
              source.name().location(),
              "a source needs a column that is neither computed nor metadata"));
    }
    List<String> key =
        problems
            .eachThatWorks(
                source.primaryKey(),
                name -> among(name, stored, "the stored columns of " + source.name()))
            .stream()
            .distinct()
            .toList();
    key.forEach(name -> types.computeIfPresent(name, (unused, type) -> type.copy(false)));
    return new SourceColumns(source, types, key, problems.failures() == failures);
  }

  static String among(Text name, List<String> columns, String where) {
    if (!columns.contains(name.value())) {
      throw ProblemKind.UNKNOWN_COLUMN
          .at(name.location(), "no column '" + name + "' in " + where)
          .hint(Suggestions.hint(name.value(), columns))
          .abandon();
    }
    return name.value();
  }

  static boolean isPhysical(ColumnSpec column) {
    return column.expression() == null && column.metadata() == null;
  }

  /** A column whose type has a problem is text, so that the rest can be checked. */
  LogicalType typeOf(ColumnSpec column) {
    return types.getOrDefault(column.name().value(), VarCharType.STRING_TYPE);
  }

  /** What the connector is asked for. */
  public Schema schema() {
    Schema.Builder schema = Schema.newBuilder();
    for (ColumnSpec column : source.columns()) {
      DataType type = DataTypes.of(typeOf(column));
      if (column.metadata() != null) {
        schema.columnByMetadata(column.name().value(), type, column.metadata().value());
      } else if (column.expression() == null) {
        schema.column(column.name().value(), type);
      }
    }
    return key.isEmpty() || !isWhole ? schema.build() : schema.primaryKey(key).build();
  }
}
