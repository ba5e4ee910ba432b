package dev.millrace.runtime.explain;

import dev.millrace.runtime.ChangeLog;
import dev.millrace.runtime.Job;
import java.util.List;

/** Chooses the words for each kind of Flink's steps. */
final class Wording {
  private final TableWords tables;
  private final boolean isStreaming;

  Wording(Job job) {
    this.tables = new TableWords(job);
    this.isStreaming = job.pipeline().isStreaming();
  }

  void apply(Draft draft) {
    String kind = draft.planned.kind();
    switch (kind) {
      case "table-source-scan" -> tables.scan(draft);
      case "sink" -> tables.sink(draft);
      case "watermark-assigner" -> TableWords.watermark(draft);
      case "changelog-normalize" -> TableWords.normalize(draft);
      case "calc", "async-calc" -> RowWords.calc(draft);
      case "exchange" -> exchange(draft);
      case "values" -> values(draft);
      case "union" ->
          draft.say(Step.Kind.UNION, "Put the rows together", "union", "group-by", "sql");
      case "join",
          "hash-join",
          "adaptive-join",
          "sort-merge-join",
          "nested-loop-join",
          "interval-join",
          "temporal-join",
          "window-join" ->
          JoinWords.join(draft);
      case "lookup-join" -> JoinWords.lookup(draft);
      case "correlate", "async-correlate" -> JoinWords.unnest(draft);
      case "over-aggregate" -> AggregateWords.over(draft);
      case "expand" -> AggregateWords.expand(draft);
      case "window-table-function" -> WindowWords.tagging(draft);
      case "sort", "temporal-sort" -> OrderWords.sort(draft);
      case "limit", "sort-limit" -> OrderWords.limit(draft);
      case "rank", "window-rank" -> OrderWords.rank(draft);
      case "deduplicate", "window-deduplicate" -> OrderWords.deduplicate(draft);
      case "match" -> OrderWords.match(draft);
      // These only pace or trim the rows of another step.
      case "mini-batch-assigner", "drop-update-before" -> {}
      default -> {
        if (kind.endsWith("-aggregate")) {
          AggregateWords.aggregate(draft);
        } else if (draft.terms.get("invocation").contains(ChangeLog.class.getName())) {
          draft.say(Step.Kind.SCREEN, "Make each late change a row of rejects", "late");
          draft.emitsUpdates = false;
        } else {
          draft.say(Step.Kind.OTHER, "Flink's " + draft.terms.name(), "sql");
          draft.details.add(draft.planned.description());
        }
      }
    }
    if (!isStreaming) {
      draft.emitsUpdates = false;
      draft.state = null;
    }
  }

  /** Rows that stay in their task are not shuffled. */
  private static void exchange(Draft draft) {
    String distribution = draft.terms.get("distribution");
    if (distribution.startsWith("hash[")) {
      List<String> keys = Terms.split(Terms.inside(distribution.substring("hash".length())), ", ");
      draft.say(
          Step.Kind.SHUFFLE,
          "Shuffle by " + String.join(", ", keys.stream().map(draft::plain).toList()));
    } else if (distribution.equals("single")) {
      draft.say(Step.Kind.SHUFFLE, "Gather all rows in one task");
    } else if (distribution.equals("broadcast")) {
      draft.say(Step.Kind.SHUFFLE, "Broadcast to every task");
    }
  }

  static boolean isSeed(Draft draft) {
    return draft.planned.is("values")
        && draft.planned.json().path("outputType").toString().contains("$is_input");
  }

  private static void values(Draft draft) {
    List<String> rows = Terms.split(Terms.inside(draft.terms.get("tuples")), ", ");
    if (isSeed(draft)) {
      draft.say(Step.Kind.VALUES, "Make a starting row", "group-by", "sql");
      draft.details.add("so that the aggregate has a result before any row arrives");
    } else {
      draft.say(Step.Kind.VALUES, "Make " + Words.count(rows.size(), "constant row"), "sql");
    }
  }
}
