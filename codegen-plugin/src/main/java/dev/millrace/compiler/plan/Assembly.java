package dev.millrace.compiler.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.lower.Input;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.lower.LoweredRelation.Flag;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.compiler.spec.RelationSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.table.api.StatementSet;

/**
 * Writes the method that declares a job: each relation that its sinks need, once, and then the
 * inserts. A relation with several readers is shared, with only the columns that they need.
 */
final class Assembly {
  private static final Code.Variable INSERTS = new Code.Variable("inserts");

  private final Map<String, LoweredRelation> relations;
  private final StateBorders borders;
  private final Map<String, Integer> readers = new HashMap<>();
  private final Map<String, Set<String>> needed = new HashMap<>();
  private final Set<String> apart = new HashSet<>();
  private final Set<String> narrowed = new HashSet<>();
  private final Set<String> versioned = new HashSet<>();
  private final List<Method.Statement> statements = new ArrayList<>();

  /**
   * Starts with nothing wanted.
   *
   * @param relations each after those that it reads
   */
  private Assembly(Map<String, LoweredRelation> relations) {
    this.relations = relations;
    this.borders = new StateBorders(relations);
  }

  static Method define(Map<String, LoweredRelation> relations, List<LoweredSink> sinks) {
    Assembly assembly = new Assembly(relations);
    sinks.forEach(sink -> assembly.read(sink.spec().from().value(), sink.reads()));
    assembly.declareRelations();
    assembly.statements.add(
        new Method.Statement(
            new Method.Local(INSERTS, StatementSet.class, null),
            Code.Variable.JOB.call("tables").call("createStatementSet")));
    for (LoweredSink sink : sinks) {
      Code insert =
          new Code.Invoke(
              null,
              sink.method(),
              List.of(Code.Variable.JOB, variable(sink.spec().from().value()).variable()));
      assembly.statements.add(new Method.Statement(null, INSERTS.call("add", insert)));
    }
    return new Method("define", List.of(Method.Local.JOB), assembly.statements, INSERTS);
  }

  /** A method that gives one relation. */
  static Method relation(Map<String, LoweredRelation> relations, LoweredRelation wanted) {
    Assembly assembly = new Assembly(relations);
    assembly.read(wanted.id(), wanted.fields().stream().map(Field::name).toList());
    assembly.declareRelations();
    return new Method(
        wanted.id(),
        List.of(Method.Local.JOB),
        assembly.statements,
        variable(wanted.id()).variable());
  }

  private void read(String relation, Collection<String> columns) {
    readers.merge(relation, 1, Integer::sum);
    neededOf(relation).addAll(columns);
  }

  private void declareRelations() {
    List<LoweredRelation> all = List.copyOf(relations.values());
    for (int index = all.size() - 1; index >= 0; index--) {
      LoweredRelation relation = all.get(index);
      boolean feedsRejects = relation.is(Flag.REJECTS) && readers.containsKey(RelationSpec.REJECTS);
      if (feedsRejects) {
        readers.putIfAbsent(relation.id(), 0);
      }
      if (readers.containsKey(relation.id())) {
        borders.add(relation);
        readInputs(relation);
      }
      if (versioned.contains(relation.id())) {
        readInputs(relation);
      }
    }
    for (LoweredRelation relation : all) {
      if (readers.containsKey(relation.id())) {
        Code made =
            invoke(
                relation, relation.method(), input -> borders.input(relation, input, input(input)));
        statements.add(
            new Method.Statement(
                variable(relation.id()),
                borders.keepsState(relation)
                    ? Code.Variable.JOB.call(
                        borders.keepsBoundedState(relation) ? "keepBounded" : "keep", made)
                    : shared(relation, Code.Variable.JOB.call("add", made))));
      }
    }
  }

  private void readInputs(LoweredRelation relation) {
    Set<String> columns = neededOf(relation.id());
    // The planner looks for these by their types, whether or not anything reads them.
    columns.addAll(relation.facts().key());
    relation.fields().stream()
        .filter(
            field ->
                borders.needsAllColumns(relation)
                    || field.is(Field.Trait.EVENT_TIME)
                    || field.is(Field.Trait.WINDOW_BOUND))
        .forEach(field -> columns.add(field.name()));
    Stream.concat(
            relation.alwaysReads().stream(),
            relation.fields().stream()
                .filter(field -> columns.contains(field.name()))
                .flatMap(field -> field.origins().stream()))
        .filter(origin -> !origin.relation().equals(relation.id()))
        .toList()
        .forEach(origin -> neededOf(origin.relation()).add(origin.column()));
    for (Input input : relation.uses()) {
      if (relation.staysApartFrom(requireNonNull(relations.get(input.relation())))) {
        apart.add(input.relation());
      }
      // A screen or a lifetime parts a view's plan, and the optimizer prunes no columns across
      // that.
      if (relation.is(Flag.TRACKED)) {
        narrowed.add(input.relation());
      }
      switch (input.access()) {
        case ROWS -> readers.merge(input.relation(), 1, Integer::sum);
        case VERSIONS -> versioned.add(input.relation());
        case LOOKUP -> {}
      }
    }
  }

  private Code shared(LoweredRelation relation, Code added) {
    Code made = apart.contains(relation.id()) ? Code.Variable.JOB.call("apart", added) : added;
    boolean isShared =
        readers.getOrDefault(relation.id(), 0) > 1
            || apart.contains(relation.id())
            || borders.leadsToState(relation);
    List<Code> columns =
        relation.fields().stream()
            .map(Field::name)
            .filter(neededOf(relation.id())::contains)
            .<Code>map(name -> new Code.ColumnOf(relation.id(), name))
            .toList();
    if (columns.size() < relation.fields().size()
        && (isShared || narrowed.contains(relation.id()))) {
      return Code.Variable.JOB.call(isShared ? "shareOnly" : "only", made, columns);
    }
    return isShared ? Code.Variable.JOB.call("share", made) : made;
  }

  private Code input(Input input) {
    LoweredRelation relation = requireNonNull(relations.get(input.relation()));
    return switch (input.access()) {
      case ROWS -> variable(input.relation()).variable();
      case VERSIONS -> invoke(relation, requireNonNull(relation.facts().versions()), this::input);
      case LOOKUP ->
          invoke(
              relation,
              relation.method(),
              inner -> input(new Input(inner.relation(), Input.Access.LOOKUP)));
    };
  }

  private static Code invoke(
      LoweredRelation relation, Method method, Function<Input, Code> inputs) {
    return new Code.Invoke(
        relation.id(),
        method,
        relation.uses().isEmpty()
            ? List.of(Code.Variable.JOB)
            : relation.inputs().stream().map(inputs).toList());
  }

  private Set<String> neededOf(String relation) {
    return needed.computeIfAbsent(relation, unused -> new HashSet<>());
  }

  private static Method.Local variable(String relation) {
    return Method.Local.ofRelation(relation, relation);
  }
}
