package dev.millrace.runtime.plan;

import dev.millrace.runtime.upgrade.Digest;
import dev.millrace.runtime.upgrade.Owner;
import dev.millrace.runtime.upgrade.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.api.TableConfig;

/** What one stateful step of a view stores, and what it makes of its rows. */
final class StatefulStep {
  /** Where each kind of step lists the columns that it is keyed by. */
  private static final List<String> KEYS =
      List.of(
          "/grouping",
          "/uniqueKeys",
          "/partitionKeys",
          "/partition/fields",
          "/partitionSpec/fields",
          "/overSpec/partition/fields",
          "/matchSpec/partition/fields",
          "/joinSpec/leftKeys",
          "/intervalJoinSpec/joinSpec/leftKeys");

  /**
   * A stored value.
   *
   * @param storage how it is stored
   */
  private record Slot(Formula formula, String type, String storage) {
    String shape() {
      return storage + formula.roots();
    }

    String words() {
      return formula.text() + " " + type;
    }
  }

  private final PlanGraph.Node node;
  private final List<Rows> inputs;
  private final TableConfig config;
  private final List<Formula> columns;
  private final List<Slot> keys = new ArrayList<>();
  private final List<Slot> values = new ArrayList<>();
  private final JsonNode layout;
  private final List<Formula> conditions = new ArrayList<>();

  StatefulStep(PlanGraph.Node node, List<Rows> inputs, TableConfig config) {
    this.node = node;
    this.inputs = inputs;
    this.config = config;
    this.columns = inputs.stream().flatMap(input -> input.columns().stream()).toList();
    // Both phases of an aggregate together store what one would, so max-delay can come and go.
    PlanGraph.Node first = node.kind().startsWith("global-") ? firstPhase(node) : node;
    Formulas formulas = new Formulas(columns, config);
    List<String> types =
        first.inputs.stream()
            .flatMap(input -> PlanTypes.fieldsOf(input.json.path("outputType")).stream())
            .map(PlanTypes.Field::type)
            .toList();
    IntFunction<Slot> column =
        index -> new Slot(columns.get(index), types.get(index), types.get(index));
    KEYS.forEach(
        path -> first.json.at(path).forEach(index -> keys.add(column.apply(index.asInt()))));
    if (aggregates()) {
      for (JsonNode call : first.json.path("aggCalls")) {
        String type = PlanTypes.nameOf(call.path("type"));
        List<String> arguments =
            StreamSupport.stream(call.path("argList").spliterator(), false)
                .map(index -> types.get(index.asInt()))
                .toList();
        values.add(
            new Slot(formulas.aggregate(call), type, formulas.storageOf(call) + arguments + type));
      }
    } else {
      IntStream.range(0, columns.size()).mapToObj(column).forEach(values::add);
    }
    this.layout = new Layout(formulas, columns).of(first.json);
    for (String name : new TreeSet<>(Layout.CONDITIONS)) {
      for (JsonNode condition : node.json.findValues(name)) {
        conditions.addAll(
            condition.isNumber()
                ? List.of(Formula.of(name + "=" + condition, List.of()))
                : formulas.conditions(condition));
      }
    }
  }

  /** The step, in the spec's words. */
  String word() {
    return switch (node.kind()) {
      case "group-aggregate", "global-group-aggregate" -> "grouping";
      case "window-aggregate", "global-window-aggregate", "group-window-aggregate" ->
          "windowed grouping";
      case "rank", "sort-limit" -> "ranking";
      case "window-rank" -> "windowed ranking";
      case "deduplicate" -> "deduplication";
      case "window-deduplicate" -> "windowed deduplication";
      case "over-aggregate" -> "OVER window";
      case "match" -> "pattern match";
      case "window-table-function" -> "session window";
      case "changelog-normalize" -> "table of latest rows";
      case "sink" -> "table of written rows";
      default -> node.kind().replace('-', ' ');
    };
  }

  /**
   * All that decides whether saved bytes can be read. Values of one type are told apart by the
   * source columns that they are made of, and those that are alike in that too by the order of
   * their formulas. So two that change places change this, and a corrected formula does not.
   */
  String storage() {
    List<Slot> slots = Stream.concat(keys.stream(), values.stream()).toList();
    List<String> shapes = new ArrayList<>();
    for (Slot slot : slots) {
      shapes.add(
          slot.shape()
              + slots.stream()
                  .filter(
                      other ->
                          other.shape().equals(slot.shape())
                              && other.formula().text().compareTo(slot.formula().text()) < 0)
                  .count());
    }
    boolean isInTwoPhases = node.is("global-window-aggregate");
    return List.of(
            keys.size(),
            shapes,
            layout,
            zone(),
            isInTwoPhases,
            following(Rows::retracting).toList())
        .toString();
  }

  Piece piece(Owner owner, String step, String id) {
    Formula rows = rows();
    Formula all =
        Formula.of(
            "",
            Stream.concat(
                    Stream.of(rows),
                    Stream.concat(keys.stream(), values.stream()).map(Slot::formula))
                .toList());
    return new Piece(
        owner,
        step,
        id,
        keys.stream().map(Slot::words).toList(),
        values.stream().map(Slot::words).toList(),
        Layout.inWords(layout) + zone(),
        rows.text(),
        all.functions(),
        Stream.concat(following(Rows::retracting), following(Rows::ending)).sorted().toList());
  }

  /** The rows that it emits. */
  Rows output(Piece piece) {
    String meaning =
        Digest.of(
            List.of(piece.id(), piece.keys(), piece.holds(), piece.rows(), piece.functions())
                .toString());
    Formula origin =
        Formula.of(
            piece.firstName() + "#" + meaning.substring(0, Identities.SHOWN_DIGITS), List.of());
    Rows rows =
        Rows.from(origin, Rows.widened(passedOn(), node, Formula.of(word(), List.of())), inputs);
    if (node.kind().contains("window-aggregate")) {
      rows.retracting().clear();
    } else if (!rows.retracting().isEmpty() || retracts()) {
      rows.retracting().clear();
      rows.retracting().add(piece.id());
    }
    return rows;
  }

  private List<Formula> passedOn() {
    List<Formula> passed = new ArrayList<>();
    if (aggregates()) {
      Stream.concat(keys.stream(), values.stream()).map(Slot::formula).forEach(passed::add);
      node.json
          .path("namedWindowProperties")
          .forEach(
              bound ->
                  passed.add(
                      Formula.root(
                          bound.at("/property/kind").asText(),
                          bound.at("/property/kind").asText())));
    } else if (node.is("match") && !node.json.at("/matchSpec/allRows").asBoolean()) {
      keys.stream().map(Slot::formula).forEach(passed::add);
    } else {
      passed.addAll(columns);
    }
    return passed;
  }

  private Formula rows() {
    List<Formula> parts = inputs.stream().map(Rows::which).toList();
    Formula joined = Formula.of(Formula.joined(parts, " with "), parts);
    return Rows.from(joined, columns, inputs).with(columns, conditions).which();
  }

  private boolean aggregates() {
    return node.json.has("grouping");
  }

  private boolean retracts() {
    return node.is(
            "group-aggregate",
            "global-group-aggregate",
            "rank",
            "sort-limit",
            "changelog-normalize")
        || (node.is("deduplicate") && !node.json.path("outputInsertOnly").asBoolean())
        || (node.is("join") && !node.json.at("/joinSpec/joinType").asText().equals("INNER"));
  }

  /** Windows of instants are stored under their local times. */
  private String zone() {
    return layout.findValuesAsText("timeAttributeType").stream().anyMatch(PlanTypes::isInstant)
        ? Formulas.inZone(config)
        : "";
  }

  private Stream<String> following(Function<Rows, SortedSet<String>> ids) {
    return inputs.stream().flatMap(input -> ids.apply(input).stream()).distinct().sorted();
  }

  private static PlanGraph.Node firstPhase(PlanGraph.Node step) {
    return step.kind().matches("(local|incremental)-.*") ? step : firstPhase(step.inputs.get(0));
  }
}
