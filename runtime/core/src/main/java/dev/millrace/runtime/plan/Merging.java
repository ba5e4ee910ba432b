package dev.millrace.runtime.plan;

import dev.millrace.runtime.upgrade.Owner;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.config.ExecutionConfigOptions;

/**
 * The {@code max-delay} of a job: Flink's mini-batch, kept to where it cannot change a result.
 *
 * <p>Switched on for a whole job, in Flink 2.2.1 it loses or invents rows after a retraction for an
 * unknown key, gives branches without a window the wall clock for a watermark, and makes keeping
 * the first row an updating step. So only aggregates whose input is never retracted merge, and each
 * has a clock of its own right before it. No event time survives such an aggregate, so nothing
 * after it heeds that clock.
 */
final class Merging {
  /** An aggregate in one phase holds the rows themselves. */
  private static final String MOST_ROWS = "20000";

  /** One in two phases holds a total for each key. A {@link FirstPhase} has limits of its own. */
  private static final String MOST_SUMMED_ROWS = "50000";

  private static final String ENABLED = ExecutionConfigOptions.TABLE_EXEC_MINIBATCH_ENABLED.key();
  private static final String SIZE = ExecutionConfigOptions.TABLE_EXEC_MINIBATCH_SIZE.key();

  private final TableConfig config;
  private final Duration maxDelay;
  private final Set<Owner> unmerged;

  Merging(TableConfig config, Duration maxDelay, Set<Owner> unmerged) {
    this.unmerged = unmerged;
    this.config = config;
    this.maxDelay = maxDelay;
  }

  /** The plan with two-phase aggregates, unless Flink then plans something else that is unsafe. */
  PlanGraph compile(Supplier<PlanGraph> compiler) {
    Optional<PlanGraph> twoPhase =
        maxDelay.isZero() || !unmerged.isEmpty() ? Optional.empty() : withMiniBatch(compiler);
    config.set(ENABLED, "false");
    return twoPhase
        .filter(graph -> graph.nodes().stream().noneMatch(Merging::isUnsafe))
        .orElseGet(compiler);
  }

  /** Leaves merging on for the safe aggregates alone. */
  void place(PlanGraph graph) {
    for (PlanGraph.Node node : graph.nodes()) {
      node.inputs.replaceAll(
          input -> input.is("mini-batch-assigner") ? input.inputs.get(0) : input);
      node.json.put(
          "description", node.json.path("description").asText().replace(", miniBatch=[true]", ""));
      boolean merges =
          !maxDelay.isZero()
              && node.is("group-aggregate", "local-group-aggregate", "global-group-aggregate")
              && !retracts(node)
              && !unmerged.contains(node.owner);
      node.settings()
          .put(ENABLED, Boolean.toString(merges))
          .put(SIZE, node.is("group-aggregate") ? MOST_ROWS : MOST_SUMMED_ROWS);
      if (merges && !node.is("global-group-aggregate")) {
        node.inputs.replaceAll(this::clockAfter);
      }
    }
  }

  private Optional<PlanGraph> withMiniBatch(Supplier<PlanGraph> compiler) {
    config.set(ENABLED, "true");
    config.set(SIZE, MOST_ROWS);
    config.set(ExecutionConfigOptions.TABLE_EXEC_MINIBATCH_ALLOW_LATENCY, maxDelay);
    try {
      return Optional.of(compiler.get());
    } catch (TableException | ValidationException mayPlanWithout) {
      return Optional.empty();
    }
  }

  private static boolean isUnsafe(PlanGraph.Node node) {
    return node.is("deduplicate", "incremental-group-aggregate")
        || (node.is("local-group-aggregate") && retracts(node));
  }

  private static boolean retracts(PlanGraph.Node aggregate) {
    return aggregate.json.path("needRetraction").asBoolean();
  }

  private PlanGraph.Node clockAfter(PlanGraph.Node input) {
    PlanGraph.Node clock =
        input.followedBy(
            "mini-batch-assigner",
            "MiniBatchAssigner(interval=[" + maxDelay.toMillis() + "ms], mode=[ProcTime])");
    clock
        .json
        .putObject("miniBatchInterval")
        .put("interval", maxDelay.toMillis())
        .put("mode", "ProcTime");
    return clock;
  }
}
