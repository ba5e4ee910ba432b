package dev.millrace.runtime.plan;

import dev.millrace.runtime.upgrade.Digest;
import dev.millrace.runtime.upgrade.Owner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.api.TableConfig;

/** What the steps that keep nothing make of their rows. */
final class StatelessSteps {
  private final StateNames names;
  private final TableConfig config;

  StatelessSteps(StateNames names, TableConfig config) {
    this.names = names;
    this.config = config;
  }

  /** Any other step counts as stateful, so that one which is not known here loses nothing. */
  static boolean include(PlanGraph.Node step) {
    return switch (step.kind()) {
      case "calc",
          "correlate",
          "exchange",
          "union",
          "values",
          "expand",
          "watermark-assigner",
          "mini-batch-assigner",
          "drop-update-before",
          "local-group-aggregate",
          "local-window-aggregate",
          "process-table-function" ->
          true;
      case "window-table-function" ->
          !step.json.at("/windowing/window/type").asText().equals("SessionWindow");
      case "lookup-join" ->
          !step.json.hasNonNull("asyncOptions")
              && !step.json.path("requireUpsertMaterialize").asBoolean();
      default -> false;
    };
  }

  Rows rowsOf(PlanGraph.Node step, List<Rows> inputs) {
    JsonNode json = step.json;
    if (step.is("values")) {
      Formulas literals = new Formulas(List.of(), config);
      List<Formula> columns =
          IntStream.range(0, json.at("/tuples/0").size())
              .mapToObj(
                  index ->
                      anyOf(
                          StreamSupport.stream(json.path("tuples").spliterator(), false)
                              .map(tuple -> literals.of(tuple.path(index)))))
              .toList();
      // A single row is all in its columns, however many more of those there are.
      int count = json.path("tuples").size();
      Formula values =
          Formula.of(
              count == 1 ? "VALUES" : "VALUES#" + Digest.of(json.path("tuples").toString()),
              List.of());
      return Rows.from(values, Rows.widened(columns, step, values), inputs);
    }
    Rows input = inputs.get(0);
    Formulas formulas = new Formulas(input.columns(), config);
    return switch (step.kind()) {
      case "calc" ->
          input.with(
              StreamSupport.stream(json.path("projection").spliterator(), false)
                  .map(formulas::of)
                  .toList(),
              formulas.conditions(json.path("condition")));
      case "union" ->
          Rows.from(
              anyOf(inputs.stream().map(Rows::which)),
              IntStream.range(0, input.columns().size())
                  .mapToObj(index -> anyOf(inputs.stream().map(each -> each.columns().get(index))))
                  .toList(),
              inputs);
      case "correlate" -> {
        Formula call = formulas.of(json.path("functionCall"));
        List<Formula> columns = Rows.widened(input.columns(), step, call);
        Rows joined =
            input.with(
                columns, List.of(call.worded(json.path("joinType").asText() + " " + call.text())));
        yield joined.with(
            columns,
            new Formulas(columns.subList(input.columns().size(), columns.size()), config)
                .conditions(json.path("condition")));
      }
      case "lookup-join" -> lookedUp(step, input);
      case "window-table-function" -> {
        Formula time = input.columns().get(json.at("/windowing/timeAttributeIndex").asInt());
        Formula window =
            time.worded(
                "WINDOW("
                    + time.text()
                    + ", "
                    + Layout.inWords(json.at("/windowing/window"))
                    + ")"
                    + Formulas.inZone(config));
        yield input.with(Rows.widened(input.columns(), step, window), List.of());
      }
      case "expand", "process-table-function" ->
          input.with(
              Rows.widened(input.columns(), step, Formula.of(step.kind(), List.of())),
              List.of(Formula.of(step.kind(), List.of())));
      default -> input;
    };
  }

  Rows lookedUp(PlanGraph.Node step, Rows input) {
    JsonNode json = step.json;
    String table = names.firstName(new Owner(Owner.Kind.SOURCE, step.tableName()));
    List<Formula> stored = columnsOf(json.at("/temporalTable/outputType"));
    Formulas ofTable = new Formulas(stored, config);
    List<Formula> columns = new ArrayList<>(input.columns());
    JsonNode projection = json.path("projectionOnTemporalTable");
    if (projection.isArray()) {
      projection.forEach(expression -> columns.add(ofTable.of(expression)));
    } else {
      columns.addAll(stored);
    }
    Formulas formulas = new Formulas(columns, config);
    List<Formula> conditions =
        new ArrayList<>(ofTable.conditions(json.path("filterOnTemporalTable")));
    conditions.addAll(formulas.conditions(json.path("preFilterCondition")));
    conditions.addAll(formulas.conditions(json.path("joinCondition")));
    for (Map.Entry<String, JsonNode> key : json.path("lookupKeys").properties()) {
      Formula value =
          key.getValue().has("index")
              ? columns.get(key.getValue().path("index").asInt())
              : formulas.of(key.getValue().path("literal"));
      conditions.add(
          value.worded(
              "%s lookup of %s.%s = %s"
                  .formatted(
                      json.path("joinType").asText(),
                      table,
                      stored.get(Integer.parseInt(key.getKey())).text(),
                      value.text())));
    }
    return input.with(columns, conditions);
  }

  /**
   * The columns of a table. An instant that is stored without an offset is read in the job's zone.
   */
  List<Formula> columnsOf(JsonNode rowType) {
    return PlanTypes.fieldsOf(rowType).stream()
        .map(
            field ->
                Formula.root(
                    field.name(),
                    field.name()
                        + (PlanTypes.isInstant(field.type()) ? Formulas.inZone(config) : "")))
        .toList();
  }

  private static Formula anyOf(Stream<Formula> formulas) {
    List<Formula> all = formulas.sorted(Comparator.comparing(Formula::text)).toList();
    List<String> texts = all.stream().map(Formula::text).toList();
    return Formula.of(
        Set.copyOf(texts).size() == 1 && !all.get(0).text().contains("#")
            ? texts.get(0)
            : "(" + String.join(" | ", texts) + ")",
        all);
  }
}
