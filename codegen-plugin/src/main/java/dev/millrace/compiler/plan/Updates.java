package dev.millrace.compiler.plan;

import dev.millrace.compiler.lower.Context;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.resolve.CheckedSink;
import dev.millrace.compiler.resolve.Environments;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.PlannedTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that each sink can take what its relation does to rows that it has emitted. */
final class Updates {
  private final Context context;

  Updates(Context context) {
    this.context = context;
  }

  /** Gives up if the sink would refuse an update, or lose a row to one. */
  void check(CheckedSink sink) {
    SinkSpec spec = sink.lowered().spec();
    boolean vouchesForKey = !spec.primaryKey().isEmpty() && !spec.trustKey();
    if (!context.isStreaming()
        || (sink.appendOnlyIn().isEmpty() && sink.keylessIn().isEmpty() && !vouchesForKey)
        || !isUpdating(sink.input())) {
      return;
    }
    String from = "'" + sink.input().id() + "'";
    if (!sink.appendOnlyIn().isEmpty()) {
      throw appendOnly(spec, sink.input(), sink.appendOnlyIn().get(0)).abandon();
    }
    List<List<String>> keys = plan(sink.input()).orElseThrow().uniqueKeys();
    String known =
        keys.isEmpty()
            ? "Flink knows of no columns that it is unique by"
            : keys.get(0).isEmpty() ? "it has a single row" : "it is unique by " + keys.get(0);
    if (!sink.keylessIn().isEmpty()) {
      throw ProblemKind.KEY_NOT_UNIQUE
          .at(
              spec.from().location(),
              from + " updates its rows, so the sink '" + spec.name() + "' needs a 'primary-key'")
          .hint(known)
          .abandon();
    }
    List<String> declared = spec.primaryKey().stream().map(Text::value).toList();
    if (keys.stream().noneMatch(declared::containsAll)) {
      throw ProblemKind.KEY_NOT_UNIQUE
          .at(
              spec.primaryKey().get(0).location(),
              from
                  + " is not known to be unique by "
                  + declared
                  + ", so its rows could overwrite or delete each other")
          .hint(known + "; if you know that this key is unique, add 'trust-key: true'")
          .abandon();
    }
  }

  Problem appendOnly(SinkSpec sink, LoweredRelation input, String environment) {
    return ProblemKind.UPDATES_INTO_APPEND_SINK
        .at(
            sink.from().location(),
            "the sink '"
                + sink.name()
                + "' can only append"
                + Environments.in(environment)
                + ", but "
                + "'"
                + input.id()
                + "'"
                + " updates its rows")
        .hint(
            cause(input)
                + "\nwrite to a sink that takes updates (upsert-kafka, jdbc, print, or the format debezium-json),\naggregate per 'window', or use 'mode: batch' if the sources end");
  }

  boolean isUpdating(LoweredRelation relation) {
    return plan(relation).filter(PlannedTable::isUpdating).isPresent();
  }

  /** Names the earliest step that makes an updating relation so. */
  String cause(LoweredRelation relation) {
    Optional<LoweredRelation> earlier = inputsOf(relation).filter(this::isUpdating).findFirst();
    At<String> step = relation.facts().updating();
    if (earlier.isPresent()) {
      return cause(earlier.get());
    }
    return "the updates come from "
        + (step == null ? "" : "the " + step.value() + " of ")
        + "'"
        + relation.id()
        + "', at "
        + (step == null ? relation.name().location() : step.location());
  }

  Stream<LoweredRelation> inputsOf(LoweredRelation relation) {
    return relation.id().equals(RelationSpec.REJECTS)
        ? context.relations().values().stream()
            .filter(other -> other.is(LoweredRelation.Flag.REJECTS))
        : relation.inputs().stream().map(input -> context.relations().get(input.relation()));
  }

  /** One that cannot be planned is reported with the whole job. */
  private Optional<PlannedTable> plan(LoweredRelation relation) {
    return context.plan(relation.relation().table());
  }
}
