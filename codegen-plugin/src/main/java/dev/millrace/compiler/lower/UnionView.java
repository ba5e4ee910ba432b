package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.TypeCode;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Field.Trait;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeMerging;

/** The {@code union} key: all rows of several relations, with columns matched by name. */
final class UnionView {
  private UnionView() {}

  static void apply(Flow flow, List<Text> names) {
    List<LoweredRelation> inputs = flow.problems().each(names, flow.context()::relation);
    if (inputs.stream()
        .flatMap(input -> input.fields().stream())
        .anyMatch(field -> field.is(Trait.BROKEN))) {
      throw Abandoned.quietly();
    }
    List<String> columns = columnsOf(inputs.get(0));
    flow.problems()
        .each(
            IntStream.range(1, inputs.size()).boxed().toList(),
            index -> sameColumns(inputs.get(0), inputs.get(index), names.get(index)));
    List<Scope> scopes = inputs.stream().map(LoweredRelation::scope).toList();
    Map<String, LogicalType> types = new HashMap<>();
    List<Field> fields =
        flow.problems().each(columns, column -> merge(column, scopes, names, types));

    Code union = null;
    for (int index = 0; index < inputs.size(); index++) {
      Scope scope = scopes.get(index);
      List<Code> items = new ArrayList<>();
      boolean changes = !columnsOf(inputs.get(index)).equals(columns);
      for (Field merged : fields) {
        Field field = scope.named(merged.name()).orElseThrow();
        LogicalType type = requireNonNull(types.get(merged.name()));
        boolean casts =
            !TypeCode.of(scope.typeOf(field).copy(true)).equals(TypeCode.of(type.copy(true)))
                || (LogicalTypeChecks.isTimeAttribute(scope.typeOf(field))
                    && !merged.is(Trait.EVENT_TIME));
        items.add(
            casts
                ? field
                    .reference()
                    .call("cast", TypeCode.of(type.copy(true)))
                    .call("as", field.name())
                : field.reference());
        changes |= casts;
      }
      Code table = flow.take(inputs.get(index), Input.Access.ROWS).call("table");
      Code part = changes ? table.call("select", items) : table;
      union = union == null ? part : union.call("unionAll", part);
    }
    flow.start(
        names.get(0).location(),
        "united",
        flow.view().name().value(),
        requireNonNull(union),
        unused -> fields);
  }

  private static Field merge(
      String column, List<Scope> scopes, List<Text> names, Map<String, LogicalType> types) {
    List<Field> parts = scopes.stream().map(scope -> scope.named(column).orElseThrow()).toList();
    List<LogicalType> each =
        IntStream.range(0, parts.size())
            .mapToObj(index -> scopes.get(index).typeOf(parts.get(index)))
            .toList();
    Optional<LogicalType> common = LogicalTypeMerging.findCommonType(each);
    if (common.isEmpty()
        || !each.stream().allMatch(type -> Widening.losesNothing(type, common.get()))) {
      int odd =
          IntStream.range(1, each.size())
              .filter(index -> !each.get(index).copy(true).equals(each.get(0).copy(true)))
              .findFirst()
              .orElse(0);
      throw ProblemKind.TYPE_MISMATCH
          .at(
              names.get(odd).location(),
              "'%s' is %s in %s, but %s in %s"
                  .formatted(
                      column,
                      each.get(0).asSummaryString(),
                      names.get(0),
                      each.get(odd).asSummaryString(),
                      names.get(odd)))
          .hint("no type holds both whole; CAST one of them in a view")
          .abandon();
    }
    types.put(column, common.get());
    Set<Field.Origin> origins =
        parts.stream().flatMap(part -> part.origins().stream()).collect(Collectors.toSet());
    Trait[] shared =
        Arrays.stream(Trait.values())
            .filter(
                trait ->
                    trait == Trait.FALLIBLE
                        ? parts.stream().anyMatch(part -> part.is(trait))
                        : parts.stream().allMatch(part -> part.is(trait)))
            .toArray(Trait[]::new);
    return Field.made(column, origins, shared);
  }

  private static boolean sameColumns(LoweredRelation first, LoweredRelation other, Text place) {
    for (List<LoweredRelation> pair : List.of(List.of(first, other), List.of(other, first))) {
      List<String> present = columnsOf(pair.get(1));
      for (String column : columnsOf(pair.get(0))) {
        if (!present.contains(column)) {
          throw ProblemKind.UNKNOWN_COLUMN
              .at(
                  place.location(),
                  "'%s' has a column '%s', but '%s' has none"
                      .formatted(pair.get(0).id(), column, pair.get(1).id()))
              .hint(
                  Suggestions.nearest(column, present)
                          .map(near -> "is it '" + near + "'? ")
                          .orElse("")
                      + "A union matches columns by name")
              .abandon();
        }
      }
    }
    return true;
  }

  private static List<String> columnsOf(LoweredRelation relation) {
    return relation.fields().stream().map(Field::name).toList();
  }
}
