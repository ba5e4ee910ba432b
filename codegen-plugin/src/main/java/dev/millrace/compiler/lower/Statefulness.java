package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.lower.LoweredRelation.Flag;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.spec.WindowSpec;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.api.Table;

/**
 * Finds out whether a streaming view keeps state, for the job to plan it apart from its readers.
 */
final class Statefulness {
  private static final Pattern STATELESS =
      Pattern.compile(
          "Calc|Correlate|Exchange|Union|Values|Expand|TableSourceScan|WatermarkAssigner|MiniBatchAssigner|DropUpdateBefore|ChangelogNormalize");
  private static final Pattern RANKING = Pattern.compile(".*Rank|FirstRow|.*Deduplicate|SortLimit");

  private Statefulness() {}

  static void ofSteps(Flow flow, ViewSpec.Steps steps) {
    if (steps.top() != null || steps.limit() != null || steps.deduplicate() != null) {
      flow.set(Flag.RANKS);
    }
    if (steps.joins().stream().anyMatch(join -> join.asOf() != null && !join.isLookup())) {
      flow.set(Flag.JOINS_AS_OF);
    }
    if (steps.where() != null
        && readsNumbers(flow)
        && ranksIn(flow, flow.scope().table())
            > ranksIn(flow, flow.context().relation(steps.from()).relation().table())) {
      closeRank(flow);
    }
    if (flow.is(Flag.RANKS)
        || !steps.joins().isEmpty()
        || steps.grouping() != null
        || steps.distinct() != null
        || !steps.orderBy().isEmpty()
        || (steps.window() != null && steps.window().type() == WindowSpec.Type.SESSION)) {
      flow.set(Flag.STATEFUL);
    }
  }

  /** Takes the operators that a query adds to those of its inputs. */
  static void ofQuery(Flow flow, List<String> operators, boolean callsRowNumber) {
    if (!operators.stream().allMatch(STATELESS.asMatchPredicate())) {
      flow.set(Flag.STATEFUL);
    }
    if (operators.stream().anyMatch(RANKING.asMatchPredicate())) {
      flow.set(Flag.RANKS);
      if (readsNumbers(flow)) {
        closeRank(flow);
      }
    } else if (callsRowNumber) {
      flow.set(Flag.NUMBERS);
    }
  }

  private static void closeRank(Flow flow) {
    Stream.of(Flag.CLOSES_RANK, Flag.RANKS).forEach(flow::set);
  }

  private static boolean readsNumbers(Flow flow) {
    return !flow.is(Flag.BROKEN) && flow.inputs().anyMatch(input -> numbers(input, flow.context()));
  }

  private static boolean numbers(LoweredRelation relation, Context context) {
    return relation.is(Flag.NUMBERS)
        || (relation.is(Flag.NUMBERED)
            && !relation.is(Flag.STATEFUL)
            && relation.inputs().stream()
                .anyMatch(
                    input ->
                        numbers(
                            requireNonNull(context.relations().get(input.relation())), context)));
  }

  private static long ranksIn(Flow flow, Table table) {
    return flow.context().plan(table).stream()
        .flatMap(plan -> plan.operators().stream())
        .filter(RANKING.asMatchPredicate())
        .count();
  }
}
