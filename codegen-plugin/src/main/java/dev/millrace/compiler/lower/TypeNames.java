package dev.millrace.compiler.lower;

import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.UnresolvedUserDefinedType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** Reads the types that a spec declares. */
public final class TypeNames {
  private static final List<String> NAMES =
      List.of(
          ("STRING BOOLEAN TINYINT SMALLINT INT INTEGER BIGINT FLOAT DOUBLE DECIMAL NUMERIC DATE TIME TIMESTAMP"
                  + " TIMESTAMP_LTZ CHAR VARCHAR BYTES BINARY VARBINARY ARRAY MAP MULTISET ROW INTERVAL VARIANT")
              .split(" "));
  private static final Map<String, String> FROM_ELSEWHERE =
      Map.of(
          "TEXT",
          "STRING",
          "STR",
          "STRING",
          "LONG",
          "BIGINT",
          "BOOL",
          "BOOLEAN",
          "DATETIME",
          "TIMESTAMP",
          "REAL",
          "FLOAT",
          "NUMBER",
          "DECIMAL",
          "TIMESTAMPTZ",
          "TIMESTAMP_LTZ",
          "STRUCT",
          "ROW",
          "LIST",
          "ARRAY");

  /** Quoted text, which is left alone, or a field's name without quotes. */
  private static final Pattern FIELD_NAME =
      Pattern.compile(
          "(?i)`[^`]*`|'[^']*'|(?<=[<(,])(\\s*)([a-z_]+)(?=\\s+(?!not\\b|null\\b|with|precision\\b|array\\s*[>,]|multiset\\s*[>,]|(?:year|month|day|hour|minute|second)\\b)[a-z])");

  private TypeNames() {}

  public static LogicalType parse(Text text) {
    LogicalType type =
        FlinkErrors.guard(
            () ->
                LogicalTypeParser.parse(
                    withPlainFieldNames(text.value()), TypeNames.class.getClassLoader()),
            failure ->
                unknown(text, text.value().split("[^\\w]", -1)[0], FlinkErrors.brief(failure)));
    check(type, text);
    return type;
  }

  /** Flink's type parser takes a field named {@code time} or {@code date} only in backticks. */
  private static String withPlainFieldNames(String type) {
    return FIELD_NAME.matcher(type).replaceAll(found -> found.group(2) == null ? "$0" : "$1`$2`");
  }

  private static void check(LogicalType type, Text text) {
    if (type instanceof UnresolvedUserDefinedType unresolved) {
      String name = unresolved.getUnresolvedIdentifier().getObjectName();
      throw unknown(text, name, "").abandon();
    }
    if (type.isAnyOf(
        LogicalTypeRoot.TIMESTAMP_WITH_TIME_ZONE,
        LogicalTypeRoot.NULL,
        LogicalTypeRoot.DESCRIPTOR)) {
      throw ProblemKind.UNKNOWN_TYPE
          .at(text.location(), "Flink cannot compute with " + type.asSummaryString())
          .hint(type.is(LogicalTypeFamily.TIMESTAMP) ? "write TIMESTAMP_LTZ for an instant" : "")
          .abandon();
    }
    type.getChildren().forEach(child -> check(child, text));
  }

  private static Problem unknown(Text text, String word, String reason) {
    String upper = word.toUpperCase(Locale.ROOT);
    if (NAMES.contains(upper) || word.isEmpty()) {
      return ProblemKind.UNKNOWN_TYPE
          .at(text.location(), "'" + text + "' is not a type: " + reason)
          .hint(
              "such as DECIMAL(10, 2), TIMESTAMP(3), ARRAY<INT>, MAP<STRING, INT> or ROW<id INT>");
    }
    if (upper.equals("AS")) {
      return ProblemKind.UNKNOWN_TYPE
          .at(text.location(), "this is no type")
          .hint(
              "a computed column is written {expression: \""
                  + text.value().substring(2).strip()
                  + "\"}");
    }
    int start = Math.max(0, text.value().indexOf(word));
    return ProblemKind.UNKNOWN_TYPE
        .at(text.locate(start, start + word.length()), "no type '" + word + "'")
        .hint(Suggestions.hint(FROM_ELSEWHERE.getOrDefault(upper, upper), NAMES));
  }
}
