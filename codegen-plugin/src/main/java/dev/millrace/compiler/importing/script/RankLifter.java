package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.sql.Nodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Lifts a query that numbers its rows, and the limit on that number, to {@code top} or {@code
 * deduplicate}.
 */
final class RankLifter {
  /**
   * A column of the numbering query that is wanted.
   *
   * @param name absent if it keeps its own
   */
  private record Pick(int index, @Nullable String name) {}

  private RankLifter() {}

  /** The rows that are kept, as an input of the query that has the limit. */
  static Relation input(Lifter lifter, Rank rank, SqlNode reader, Target part) {
    boolean keepsNumber = rank.isUsedBy(reader);
    List<Pick> picks =
        IntStream.range(0, rank.columns().size())
            .filter(index -> keepsNumber || index != rank.column())
            .mapToObj(
                index ->
                    new Pick(
                        index,
                        rank.view() == null || rank.view().columns().isEmpty()
                            ? null
                            : rank.columns().get(index).getName()))
            .toList();
    View view = rank.view();
    Target target = view == null ? part : part.inPlaceOf(view);
    return add(
        lifter,
        rank,
        picks,
        picks.stream().map(pick -> rank.columns().get(pick.index())).toList(),
        target);
  }

  static Relation qualified(Lifter lifter, Rank rank, Target target) {
    List<Pick> picks =
        IntStream.range(0, rank.columns().size())
            .mapToObj(
                index ->
                    new Pick(
                        index, target.columns().isEmpty() ? null : target.columns().get(index)))
            .toList();
    return add(lifter, rank, picks, rank.columns(), target);
  }

  /** One view for both queries, if the outer one only has the limit and picks columns. */
  static Optional<Relation> whole(Lifter lifter, Query query, SqlSelect outer, Target target) {
    SqlNode from = outer.getFrom();
    if (from == null
        || outer.getWhere() == null
        || outer.isDistinct()
        || (from.getKind() == SqlKind.AS && Nodes.children(from).size() > 2)) {
      return Optional.empty();
    }
    SqlNode table = SqlUtil.stripAs(from);
    String alias =
        Syntax.alias(from).or(() -> query.definition(table).map(Definition::name)).orElse(null);
    Rank rank =
        Rank.of(query, table, alias, List.of(outer.getWhere())).filter(Rank::isWhole).orElse(null);
    if (rank == null) {
      return Optional.empty();
    }
    List<String> given = rank.columns().stream().map(RowType.RowField::getName).toList();
    List<Integer> indexes = new ArrayList<>();
    for (SqlNode item : outer.getSelectList()) {
      if (!(SqlUtil.stripAs(item) instanceof SqlIdentifier name)
          || !(name.names.size() == 1
              || (name.names.size() == 2 && name.names.get(0).equals(alias)))) {
        return Optional.empty();
      } else if (name.isStar()) {
        IntStream.range(0, given.size()).forEach(indexes::add);
      } else {
        indexes.add(given.indexOf(Syntax.lastName(name)));
      }
    }
    List<RowType.RowField> columns = query.columns(outer);
    List<String> names =
        target.columns().isEmpty()
            ? columns.stream().map(RowType.RowField::getName).toList()
            : target.columns();
    if (indexes.contains(-1)
        || Collections.frequency(indexes, rank.column()) > 1
        || Set.copyOf(names).size() < names.size()) {
      return Optional.empty();
    }
    List<Pick> picks =
        IntStream.range(0, names.size())
            .mapToObj(
                index ->
                    new Pick(
                        indexes.get(index),
                        Names.isUnusable(names.get(index)) ? null : names.get(index)))
            .toList();
    return Optional.of(add(lifter, rank, picks, columns, target));
  }

  private static Relation add(
      Lifter lifter, Rank rank, List<Pick> picks, List<RowType.RowField> columns, Target target) {
    Optional.ofNullable(rank.view()).ifPresent(lifter::noteRanked);
    SelectLifter inner = new SelectLifter(lifter, rank.query(), rank.select(), target);
    inner.start(rank.select());
    List<Output> all = List.copyOf(inner.outputs());
    Names names = new Names();
    List<String> wanted = new ArrayList<>();
    String number = null;
    inner.outputs().clear();
    for (Pick pick : picks) {
      Output output = all.get(pick.index());
      String name = names.claim(Objects.requireNonNullElse(pick.name(), output.name()));
      wanted.add(name);
      if (pick.index() == rank.column()) {
        number = name;
      } else {
        inner.outputs().add(output.named(name));
      }
    }
    if (deduplicates(rank, inner)) {
      deduplicate(rank, inner, lifter);
      inner.finish();
      if (number != null) {
        inner
            .steps()
            .add(wanted.indexOf(number), new Item(number, "CAST(1 AS BIGINT)", null, null));
      }
      return Relation.of(lifter.draft().add(target, inner.steps()), columns, wanted);
    }
    top(rank, inner, number, lifter);
    inner.finish();
    List<String> given = Stream.concat(inner.names().stream(), Stream.ofNullable(number)).toList();
    return Relation.of(
        lifter.draft().add(target, inner.steps(), given, wanted.stream().map(Item::of).toList()),
        columns,
        wanted);
  }

  /** The first or last row of each key by a time, which is what Flink plans as a deduplication. */
  private static boolean deduplicates(Rank rank, SelectLifter inner) {
    List<SortKey> order = SortKey.all(rank.window().getOrderList());
    return rank.count() == 1
        && inner.isRowByRow()
        && !rank.window().getPartitionList().isEmpty()
        && order.size() == 1
        && !order.get(0).direction().contains("NULLS")
        && (Syntax.functionName(order.get(0).value()).equals("PROCTIME")
            || timeOf(order.get(0), inner).isPresent());
  }

  private static Optional<LogicalType> timeOf(SortKey key, SelectLifter inner) {
    return inner
        .scope()
        .column(key.value())
        .map(field -> field.column().type())
        .filter(type -> type.is(LogicalTypeFamily.TIMESTAMP));
  }

  private static void deduplicate(Rank rank, SelectLifter inner, Lifter lifter) {
    SortKey by = SortKey.all(rank.window().getOrderList()).get(0);
    Scope scope = inner.scope();
    boolean keepsFirst = by.direction().isEmpty();
    inner
        .steps()
        .put(
            Steps.Key.DEDUPLICATE,
            Node.flowMapping()
                .put(
                    "key",
                    Steps.oneOrMore(
                        Syntax.items(rank.window().getPartitionList()).stream()
                            .map(scope::write)
                            .toList()))
                .put("keep", keepsFirst ? "first" : "last")
                .put("by", scope.write(by.value())));
    Optional<LogicalType> time = timeOf(by, inner);
    if (keepsFirst
        && time.filter(Times::isEventTime).isPresent()
        && !lifter.session().settings().isBatch()) {
      inner.steps().dropLateRows();
    } else if (keepsFirst && time.filter(type -> !Times.isProcessingTime(type)).isPresent()) {
      takesBack(rank, lifter);
    }
  }

  private static void top(Rank rank, SelectLifter inner, @Nullable String number, Lifter lifter) {
    List<SortKey> order = SortKey.all(rank.window().getOrderList());
    List<String> per =
        Syntax.items(rank.window().getPartitionList()).stream()
            .map(key -> inner.columnFor(key, number))
            .toList();
    Node.Mapping top =
        Node.flowMapping()
            .put("n", Integer.toString(rank.count()))
            .put("per", Steps.oneOrMore(per))
            .put(
                "order-by",
                Steps.oneOrMore(
                    order.stream()
                        .map(key -> inner.columnFor(key.value(), number) + key.direction())
                        .toList()));
    inner.steps().put(Steps.Key.TOP, number == null ? top : top.put("rank", number));
    if (rank.count() == 1
        && (order.size() > 1 || !order.get(0).direction().contains("DESC"))
        && !per.contains(Window.END)) {
      takesBack(rank, lifter);
    }
  }

  private static void takesBack(Rank rank, Lifter lifter) {
    lifter.differsOnStreams(
        rank.window(),
        "a first row that a better one replaces is taken back, which Flink fails to do");
  }
}
