package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.spec.RelationSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sources, views and sinks that a script has become, each after those that it reads. */
final class Draft {
  record DraftView(String name, Target target, Body body) {
    boolean dropsLateRows() {
      return body instanceof Steps steps && steps.dropsLateRows();
    }
  }

  record Sink(String name, String from, Insert insert) {}

  private final Set<String> reserved;
  private final Names relationNames = new Names();
  private final Names sinkNames = new Names();
  private final Map<Table, String> sources = new LinkedHashMap<>();
  private final List<DraftView> views = new ArrayList<>();
  private final List<Sink> sinks = new ArrayList<>();
  private final Map<String, View> unread = new HashMap<>();
  private final List<Problem> differences = new ArrayList<>();

  /**
   * Starts empty.
   *
   * @param reserved the names of the script's own sources and views, which keep them
   */
  Draft(Set<String> reserved) {
    this.reserved = reserved;
    relationNames.claim(RelationSpec.REJECTS);
  }

  Map<Table, String> sources() {
    return sources;
  }

  List<DraftView> views() {
    return views;
  }

  List<Sink> sinks() {
    return sinks;
  }

  /** Whether a sink does more than show or discard its rows. */
  boolean keepsRows() {
    return sinks.stream()
        .map(sink -> sink.insert().table())
        .anyMatch(table -> table != null && !table.keepsNothing());
  }

  /** The names of all sources and views. */
  Set<String> names() {
    return Stream.concat(sources.values().stream(), views.stream().map(DraftView::name))
        .collect(Collectors.toSet());
  }

  /** The sources and views that no sink needs, each with the script's view that brought it. */
  Map<String, View> unread() {
    return unread;
  }

  /** What lifting has found to differ from Flink. */
  List<Problem> differences() {
    return differences;
  }

  Relation source(Table table) {
    String name = sources.computeIfAbsent(table, unused -> relationNames.claim(table.name()));
    return new Relation(
        name,
        table.schema().getColumns().stream()
            .map(
                column ->
                    new Relation.Field(
                        column.getName(), column.getName(), column.getDataType().getLogicalType()))
            .toList());
  }

  /** Adds a view, unless it has no name of its own and changes nothing. Returns what to read. */
  String add(Target target, Body body) {
    boolean isNamed = target.role() == Target.Role.VIEW || target.role() == Target.Role.WITH;
    Optional<String> input =
        body instanceof Steps steps ? steps.unchangedInput() : Optional.empty();
    if (!isNamed && input.isPresent()) {
      return input.get();
    }
    String name =
        relationNames.claim(target.name(), target.role() == Target.Role.VIEW ? Set.of() : reserved);
    views.add(new DraftView(name, target, body));
    return name;
  }

  /** Adds a view, and a second one if the first has more columns than are wanted, or others. */
  String add(Target target, Body body, List<String> columns, List<Item> wanted) {
    if (wanted.equals(columns.stream().map(Item::of).toList())) {
      return add(target, body);
    }
    return add(target, Steps.selecting(add(target.step("rows"), body), columns, wanted));
  }

  Optional<DraftView> view(String name) {
    return views.stream().filter(view -> view.name().equals(name)).findFirst();
  }

  String sinkName(Insert insert) {
    return sinkNames.claim(insert.name());
  }

  void addSink(String name, String from, Insert insert) {
    sinks.add(new Sink(name, from, insert));
  }
}
