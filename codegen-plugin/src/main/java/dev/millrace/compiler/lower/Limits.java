package dev.millrace.compiler.lower;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.code.TypeCode;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import java.util.List;

/**
 * The sizes past which generated Java would not compile, since a method holds 64 KiB of bytecode.
 */
public final class Limits {
  public static final int MOST_COLUMNS = 1_500;
  private static final int MOST_TABLES = 2_000;

  /** A call, constant or argument takes some 8 bytes, with its place in an array. */
  private static final int MOST_CODE = 8_000;

  private static final int LONGEST_TEXT = 65_535;

  private Limits() {}

  static void checkColumns(Text relation, int count) {
    if (count > MOST_COLUMNS) {
      throw tooLarge(
              relation,
              "'" + relation + "' has " + count + " columns, and the limit is " + MOST_COLUMNS)
          .abandon();
    }
  }

  public static void checkTables(Spec spec) {
    int count = spec.definitions().relations().size() + spec.sinks().size();
    if (count > MOST_TABLES) {
      throw tooLarge(
              spec.name(),
              "the spec has "
                  + count
                  + " sources, views and sinks, and the limit is "
                  + MOST_TABLES)
          .abandon();
    }
  }

  public static void checkCode(Text name, Method method) {
    if (method.walk().anyMatch(Limits::isTooLong)) {
      throw tooLarge(
              name, "'" + name + "' holds a text of more than the 64 KiB that a Java constant can")
          .abandon();
    }
    if (method.walk().count() > MOST_CODE) {
      throw tooLarge(name, "'" + name + "' is too long for one Java method")
          .hint("split it in two")
          .abandon();
    }
  }

  /** The constants of a relation's columns are all made by one method. */
  public static void checkCode(LoweredRelation relation) {
    checkCode(relation.name(), relation.method());
    List<Code> types =
        relation.type().columns().stream()
            .map(column -> TypeCode.of(column.type().getLogicalType()))
            .toList();
    checkCode(relation.name(), Method.returning("", List.of(), new Code.Concat(types)));
  }

  private static boolean isTooLong(Code code) {
    Object value =
        code instanceof Code.SqlText sql
            ? sql.text()
            : code instanceof Code.Constant constant ? constant.value() : "";
    return value instanceof String text
        && text.chars().map(unit -> unit > 0 && unit < 0x80 ? 1 : 3).sum() > LONGEST_TEXT;
  }

  private static Problem tooLarge(Text name, String message) {
    return ProblemKind.TOO_LARGE.at(name.location(), message);
  }
}
