package dev.millrace.compiler.importing;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.Sql;
import java.util.List;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** Spells a type as a person would, with a field on each line if one line is too short. */
final class TypeText {
  private static final int WIDTH = 72;

  private TypeText() {}

  static String of(LogicalType type) {
    return spelled(type, "", true);
  }

  private static String spelled(LogicalType type, String indent, boolean mayBreak) {
    boolean breaks = mayBreak && indent.length() + spelled(type, "", false).length() > WIDTH;
    List<LogicalType> parts = type.getChildren();
    String text =
        switch (type.getTypeRoot()) {
          case ARRAY -> "ARRAY<" + spelled(parts.get(0), indent, breaks) + ">";
          case MAP ->
              "MAP<%s, %s>".formatted(of(parts.get(0)), spelled(parts.get(1), indent, breaks));
          case ROW -> {
            String inner = indent + "  ";
            yield ((RowType) type)
                .getFields().stream()
                    .map(
                        field ->
                            name(field.getName()) + " " + spelled(field.getType(), inner, breaks))
                    .collect(
                        joining(
                            breaks ? ",\n" + inner : ", ",
                            breaks ? "ROW<\n" + inner : "ROW<",
                            ">"));
          }
          default -> type.copy(true).asSummaryString();
        };
    return type.isNullable() ? text : text + " NOT NULL";
  }

  private static String name(String field) {
    return field.matches("[A-Za-z_][A-Za-z0-9_]*") && !isKeyword(field) ? field : Sql.quote(field);
  }

  /** The parser of types has keywords of its own, and does not list them. */
  private static boolean isKeyword(String word) {
    try {
      LogicalTypeParser.parse("ROW<" + word + " INT>", TypeText.class.getClassLoader());
      return false;
    } catch (ValidationException e) {
      return true;
    }
  }
}
