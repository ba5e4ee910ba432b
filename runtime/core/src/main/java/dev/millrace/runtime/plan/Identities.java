package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.upgrade.Digest;
import dev.millrace.runtime.upgrade.Owner;
import dev.millrace.runtime.upgrade.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.table.api.TableConfig;

/**
 * Gives every operator of a streaming job an id that survives edits, and lists the job's state.
 *
 * <p>The id of a piece of state is made of its owner's name and of how it is stored, so Flink
 * restores it exactly when it can read it. That of a step without state is made of the ids before
 * it.
 */
final class Identities {
  /** How much of a digest tells, in a formula, whether earlier state has changed. */
  static final int SHOWN_DIGITS = 6;

  private static final String MATERIALIZER = "upsert-materialize";

  private final StateNames names;
  private final TableConfig config;
  private final StepOperators operators;
  private final StatelessSteps stateless;
  private final Set<PlanGraph.Node> ending;
  private final Map<PlanGraph.Node, Rows> rows = new HashMap<>();
  private final Map<PlanGraph.Node, String> ids = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final List<Piece> pieces = new ArrayList<>();

  private Identities(
      PlanGraph graph, StepOperators operators, StateNames names, TableConfig config) {
    this.names = names;
    this.config = config;
    this.operators = operators;
    this.stateless = new StatelessSteps(names, config);
    this.ending = operators.ending(graph);
  }

  /** Returns the state, sorted by owner. */
  static List<Piece> assign(
      PlanGraph graph,
      Map<String, Transformation<?>> lastSteps,
      StateNames names,
      TableConfig config) {
    Identities identities =
        new Identities(graph, new StepOperators(graph, lastSteps), names, config);
    PlanGraph.leadingTo(
            graph.sinks().stream().sorted(Comparator.comparing(PlanGraph.Node::tableName)).toList())
        .forEach(identities::visit);
    return identities.pieces.stream()
        .sorted(Comparator.comparing(Piece::owner).thenComparing(Piece::step))
        .toList();
  }

  /**
   * Flink remembers which operators had ended, and refuses a snapshot if one of those now shares a
   * task with one that had not, or follows one. So steps that end before the job does run apart.
   */
  private void visit(PlanGraph.Node step) {
    if (ending.contains(step)) {
      operators.unchain(step);
    }
    List<Rows> inputs = step.inputs.stream().map(rows::get).toList();
    String id;
    if (step.is("table-source-scan")) {
      id = scan(step);
    } else if (step.is("sink")) {
      sink(step, inputs);
      return;
    } else if (Watermarks.isSteady(step)) {
      id = watermark(step);
      rows.put(step, inputs.get(0));
    } else if (StatelessSteps.include(step)) {
      rows.put(step, stateless.rowsOf(step, inputs));
      id = statelessId(step, requireNonNull(rows.get(step)).which().text());
    } else {
      StatefulStep stateful = new StatefulStep(step, inputs, config);
      Piece piece = keep(step, stateful);
      id = piece.id();
      rows.put(
          step,
          step.is("lookup-join")
              ? stateless.lookedUp(step, inputs.get(0))
              : stateful.output(piece));
    }
    ids.put(step, id);
    operators.identify(step, part -> id + "/" + part);
  }

  private String scan(PlanGraph.Node step) {
    Owner source = new Owner(Owner.Kind.SOURCE, step.tableName());
    String address = names.address(source).orElse("");
    String id = plain(step, source, "position", address, address, List.of());
    Formula origin =
        Formula.of(
            names.firstName(source) + "#" + Digest.of(id).substring(0, SHOWN_DIGITS), List.of());
    Rows read = Rows.from(origin, stateless.columnsOf(step.json.path("outputType")), List.of());
    if (ending.contains(step)) {
      read.ending().add(id);
    }
    rows.put(step, read);
    return id;
  }

  /** That of a view's screen for late rows, or else that of a source. */
  private String watermark(PlanGraph.Node step) {
    if (step.owner != null) {
      return plain(step, step.owner, "watermark", "", "", List.of());
    }
    PlanGraph.Node scan = PlanGraph.leadingTo(List.of(step)).iterator().next();
    return plain(
        step,
        new Owner(Owner.Kind.SOURCE, scan.tableName()),
        "watermark",
        requireNonNull(ids.get(scan)),
        "",
        List.of());
  }

  private void sink(PlanGraph.Node step, List<Rows> inputs) {
    Owner sink = new Owner(Owner.Kind.SINK, step.tableName());
    List<String> follows =
        Stream.concat(inputs.get(0).retracting().stream(), inputs.get(0).ending().stream())
            .sorted()
            .toList();
    String id =
        names
            .address(sink)
            .map(address -> plain(step, sink, "unfinished writing", address, address, follows))
            .orElseGet(() -> statelessId(step, names.firstName(sink)));
    String materialized =
        step.json.path("requireUpsertMaterialize").asBoolean()
            ? keep(step, new StatefulStep(step, inputs, config)).id()
            : id;
    operators.identify(step, part -> (part.equals(MATERIALIZER) ? materialized : id) + "/" + part);
  }

  private Piece keep(PlanGraph.Node step, StatefulStep stateful) {
    Owner owner = requireNonNull(step.owner);
    Piece piece =
        stateful.piece(
            owner,
            numbered(owner, stateful.word()),
            idOf(step, owner, stateful.word(), stateful.storage()));
    pieces.add(piece);
    return piece;
  }

  /** State that holds no columns. */
  private String plain(
      PlanGraph.Node step,
      Owner owner,
      String word,
      String storage,
      String layout,
      List<String> follows) {
    String id = idOf(step, owner, word, storage);
    pieces.add(
        new Piece(
            owner,
            numbered(owner, word),
            id,
            List.of(),
            List.of(),
            layout,
            "",
            new TreeMap<>(),
            follows));
    return id;
  }

  private String idOf(PlanGraph.Node step, Owner owner, String word, String storage) {
    String prefix = names.firstName(owner) + "/" + word.replace(' ', '-') + "/";
    String identity =
        List.of(
                owner.kind(),
                prefix,
                storage,
                Planning.maxParallelism(config),
                ending.contains(step) ? idsBefore(step) : "")
            .toString();
    return prefix + Digest.of(identity + count(identity));
  }

  /** Two views that filter one relation in the same way differ in whom the filter is for. */
  private String statelessId(PlanGraph.Node step, String meaning) {
    Owner owner = step.owner;
    boolean isForOneView =
        owner != null
            && step.json.path("condition").findValuesAsText("systemName").contains("only_for");
    String identity =
        List.of(
                step.kind(),
                idsBefore(step),
                isForOneView ? names.firstName(requireNonNull(owner)) : meaning)
            .toString();
    return step.kind() + "/" + Digest.of(identity + count(identity));
  }

  private String idsBefore(PlanGraph.Node step) {
    return step.inputs.stream().map(ids::get).collect(joining(" "));
  }

  private String numbered(Owner owner, String word) {
    int count = count(owner + " " + word);
    return count == 1 ? word : word + " " + count;
  }

  private int count(String what) {
    return counts.merge(what, 1, Integer::sum);
  }
}
