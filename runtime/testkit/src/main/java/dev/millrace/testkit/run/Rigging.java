package dev.millrace.testkit.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.millrace.runtime.Column;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Relation;
import dev.millrace.runtime.RelationType;
import dev.millrace.runtime.Screen;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.wiring.Joining;
import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.runtime.wiring.Wiring.Part;
import dev.millrace.runtime.wiring.Wiring.Trait;
import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.Demand;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.script.Target;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TablePipeline;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.types.Row;

/**
 * Joins the generated classes of a pipeline for one test. They are joined as in the pipeline's own
 * job, but for the views that are given rows and the relations that are watched.
 */
final class Rigging {
  private final Job job;
  private final Subject subject;
  private final Setup setup;
  private final Demand demand;
  private final Map<String, Relation<?>> scanned = new HashMap<>();

  Rigging(Job job, Subject subject, Setup setup) {
    this.job = job;
    this.subject = subject;
    this.setup = setup;
    this.demand = new Demand(subject, givenViews(subject, setup), setup.watched());
  }

  private static Set<String> givenViews(Subject subject, Setup setup) {
    return setup.feeds().keySet().stream()
        .filter(name -> !subject.part(name).is(Trait.SOURCE))
        .collect(toSet());
  }

  StatementSet define() {
    job.use(new TestTables(subject, setup));
    for (Part part : subject.parts().values()) {
      if (demand.isScanned(part.name())) {
        scanned.put(part.name(), declare(part));
      }
    }
    StatementSet inserts = job.tables().createStatementSet();
    for (Wiring.Outlet sink : subject.wiring().sinks()) {
      inserts.add(
          (TablePipeline)
              Joining.call(
                  job, setup.pipeline(), sink.method(), List.of(job, rowsOf(sink.from()))));
    }
    for (String name : setup.watched()) {
      Relation<?> relation = rowsOf(name);
      Sink sink =
          Sink.of(tableName(new Target(name, false)), relation.type().schema(), Endpoint.of(""));
      inserts.add(relation.table().insertInto(job.sink(sink)));
    }
    return inserts;
  }

  /** No name in a spec starts with a dollar sign. */
  static String tableName(Target target) {
    return target.sink() ? target.name() : "$" + target.name();
  }

  Table tableOf(Target target) {
    if (!target.sink()) {
      return rowsOf(target.name()).table();
    }
    Wiring.Outlet sink = subject.sink(target.name());
    return rowsOf(sink.from())
        .table()
        .select(
            sink.columns().stream()
                .map(slot -> Expressions.$(slot.name()))
                .toArray(Expression[]::new));
  }

  private Relation<?> rowsOf(String name) {
    return requireNonNull(scanned.get(name), name);
  }

  private Relation<?> declare(Part part) {
    Relation<?> made = make(part, part.method(), use -> passed(part, use));
    if (part.is(Trait.KEPT)) {
      return job.keep(made);
    }
    Relation<?> relation = job.add(made);
    List<String> needed = demand.narrowedTo(part);
    if (!needed.isEmpty()) {
      relation =
          job.only(
              relation, needed.stream().map(relation.type()::column).toArray(Column<?>[]::new));
    }
    return demand.isShared(part) ? job.share(relation) : relation;
  }

  private Relation<?> passed(Part view, Wiring.Use use) {
    Relation<?> rows = input(use.relation(), use.access());
    for (String method : use.through()) {
      rows =
          switch (method) {
            case "inputOf" -> job.inputOf(view.name(), rows);
            case "withRetractions" -> job.withRetractions(rows);
            default -> throw new IllegalStateException("tests do not know Job." + method);
          };
    }
    return rows;
  }

  private Relation<?> input(String name, Wiring.Access access) {
    Part part = subject.part(name);
    return switch (access) {
      case ROWS -> rowsOf(part.name());
      case VERSIONS -> make(part, "versions", use -> input(use.relation(), use.access()));
      case LOOKUP -> make(part, part.method(), use -> input(use.relation(), Wiring.Access.LOOKUP));
    };
  }

  private Relation<?> make(Part part, String method, Function<Wiring.Use, Relation<?>> inputs) {
    if (part.name().equals(Subject.REJECTS)) {
      return Relation.of(
          new RelationType<>(part.name(), Row.class, Screen.REJECTS_COLUMNS), job.rejects());
    }
    try {
      Class<?> rows = Class.forName(part.className(), true, subject.loader());
      if (demand.isFed(part) && !part.is(Trait.SOURCE)) {
        return standIn(part, (RelationType<?>) rows.getField("TYPE").get(null));
      }
      List<?> arguments =
          part.uses().isEmpty()
              ? List.of(job)
              : part.uses().stream().distinct().map(inputs).toList();
      return (Relation<?>) Joining.call(job, rows, method, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A table with the view's columns, its times and its key. Only steps move its watermark. */
  private <T> Relation<T> standIn(Part view, RelationType<T> type) {
    Columns given = subject.inputColumns(view.name(), ZoneOffset.UTC);
    Schema.Builder schema = Schema.newBuilder();
    for (Wiring.Slot slot : view.columns()) {
      if (slot.computed()) {
        schema.columnByExpression(slot.name(), "PROCTIME()");
      } else {
        schema.column(slot.name(), DataTypes.of(given.type(slot.name())));
      }
    }
    if (subject.wiring().streaming() && view.eventTime() != null) {
      schema.watermark(view.eventTime(), Expressions.sourceWatermark());
    }
    if (!subject.keyOfStandIn(view).isEmpty()) {
      schema.primaryKey(subject.keyOfStandIn(view));
    }
    return Relation.of(type, job.source(view.name(), schema.build(), Endpoint.of("")));
  }
}
