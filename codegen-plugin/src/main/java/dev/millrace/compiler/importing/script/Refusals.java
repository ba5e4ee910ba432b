package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.expression.SqlSource;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.compiler.sql.SqlNames;
import dev.millrace.runtime.Sql;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.sql.parser.ddl.SqlCreateCatalog;
import org.apache.flink.sql.parser.dml.SqlEndStatementSet;

/** Words for the statements that cannot be carried over. */
final class Refusals {
  private static final Pattern DEFINED =
      Pattern.compile(
          "(?is)CREATE\\s+(?:\\w+\\s+){0,2}?(?:TABLE|VIEW|FUNCTION|CATALOG|MODEL)\\s+"
              + "(?:IF\\s+NOT\\s+EXISTS\\s+)?(?:[\\w`]+\\.)*+`?([^\\s(`]+)");

  private Refusals() {}

  /** The name that a statement defines, which need not be valid SQL. */
  static Optional<String> definedBy(Location statement) {
    Matcher name = DEFINED.matcher(statement.text());
    return name.lookingAt() ? Optional.of(name.group(1)) : Optional.empty();
  }

  /** What Flink has against a statement, at the place that it names. */
  static Problem ofFlink(Script script, Location statement, Throwable failure) {
    if (failure instanceof Unliftable) {
      return ProblemKind.CANNOT_IMPORT.at(statement, "the import cannot take this statement apart");
    }
    Optional<SqlParseException> syntax = FlinkErrors.cause(failure, SqlParseException.class);
    Location place =
        syntax
            .map(SqlParseException::getPos)
            .or(() -> SqlSource.positionOf(failure))
            .map(script::at)
            .filter(at -> at.start() >= statement.start() && at.start() <= statement.end())
            .orElse(statement);
    String reason = FlinkErrors.brief(failure);
    if (syntax.isEmpty()) {
      return ProblemKind.CANNOT_IMPORT.at(place, "Flink refuses this statement: " + reason);
    } else if (reason.contains("<EOF>")) {
      return ProblemKind.SQL_SYNTAX.at(place, "the statement ends too soon");
    }
    int token = script.tokenFrom(place.start());
    String word = script.word(token + 1).startsWith("${") ? "$" : place.text().strip();
    return ProblemKind.SQL_SYNTAX
        .at(
            place,
            reason.matches("(Encountered|Incorrect syntax|Lexical).*")
                ? "this is not valid Flink SQL"
                : StringUtils.uncapitalize(reason))
        .hint(hint(word));
  }

  static Problem ofKind(SqlNode node, Location place) {
    String words =
        node instanceof SqlCall call ? call.getOperator().getName() : node.getKind().name();
    Problem problem = ProblemKind.CANNOT_IMPORT.at(place, "a spec has no " + words);
    if (node instanceof SqlCreateCatalog) {
      return problem.hint("put the output of SHOW CREATE TABLE in the script for each table");
    }
    return node instanceof SqlEndStatementSet
        ? ProblemKind.CANNOT_IMPORT.at(place, "there is no statement set to end")
        : problem;
  }

  /** For a job that uses a table which an earlier job of the script writes. */
  static Optional<Problem> ofOrder(Insert earlier, Insert later, Settings settings) {
    Table written = earlier.table();
    if (written == null || written.keepsNothing()) {
      return Optional.empty();
    }
    boolean reads = later.query().reads().stream().anyMatch(read -> isSame(read, written));
    boolean replaces =
        later.overwrites() && later.table() != null && isSame(later.table(), written);
    if (!reads && !replaces) {
      return Optional.empty();
    }
    String message =
        "this statement %s '%s', which line %d writes, and a spec is one job"
            .formatted(reads ? "reads" : "replaces", written.name(), earlier.place().line());
    if (settings.takesTurns() || replaces) {
      return Optional.of(
          ProblemKind.CANNOT_IMPORT
              .at(later.place(), message)
              .hint("split the script in two, and run one pipeline after the other"));
    }
    return Optional.of(
        ProblemKind.IMPORT_DIFFERS
            .at(later.place(), message)
            .hint("both start at once; if this one must wait for the other, split the script"));
  }

  /** Two declarations may be of the same files, topic or database table. */
  private static boolean isSame(Definition read, Table written) {
    return read instanceof Table table
        && (table.place().equals(written.place())
            || Stream.of("path", "topic", "table-name")
                .anyMatch(
                    key ->
                        table.options().containsKey(key)
                            && Objects.equals(table.options().get(key), written.options().get(key))
                            && Objects.equals(
                                table.options().get("url"), written.options().get("url"))));
  }

  private static String hint(String word) {
    if (word.matches("(?i)CREATE|INSERT|SET|DROP")) {
      return "does the statement before it end in ';'?";
    } else if (word.startsWith("\"")) {
      return "SQL puts text in single quotes, and names in backticks";
    } else if (word.equals("'")) {
      return "this quote is never closed";
    } else if (word.startsWith("$")) {
      return "a placeholder can stand only inside the quotes of an option; put a value here";
    }
    return word.matches("[a-z_]+") && SqlNames.needsQuotes(word)
        ? "SQL reserves this word; if it is a name, write " + Sql.quote(word)
        : "";
  }
}
