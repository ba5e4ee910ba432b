package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.importing.data.Place.Sample;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.runtime.format.value.BadValue;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/**
 * The type for some values.
 *
 * @param remark why, if that is not plain. It goes into the spec, so it quotes no data
 * @param doubt a value that the user should look at
 */
record Guess(LogicalType type, String remark, @Nullable Sample doubt) {
  static Guess of(LogicalType type) {
    return new Guess(type, "", null);
  }

  static Guess text(String remark) {
    return new Guess(VarCharType.STRING_TYPE, remark, null);
  }

  static Guess inDoubt(String remark, Sample value) {
    return new Guess(VarCharType.STRING_TYPE, remark, value);
  }

  boolean isText() {
    return type instanceof VarCharType;
  }

  /** Notes any doubt about a column, and gives its comments in the spec. */
  List<String> explain(String column, Problems problems) {
    if (doubt != null) {
      problems.add(
          ProblemKind.IMPORT_CHOICE
              .at(
                  doubt.location(),
                  "%s stays text, because of %s"
                      .formatted(BadValue.show(column), BadValue.show(doubt.text())))
              .hint(remark));
    }
    return remark.isEmpty() ? List.of() : List.of(remark);
  }
}
