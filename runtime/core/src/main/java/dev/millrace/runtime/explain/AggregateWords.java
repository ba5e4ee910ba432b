package dev.millrace.runtime.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words for aggregates, in one phase or two, and for window functions. */
final class AggregateWords {
  private static final Pattern CALL =
      Pattern.compile("(?s)(?:Partial_|Final_)?(.+?)(?:_RETRACT)?\\((.*)\\)(?: FILTER (\\S+))?");
  private static final Pattern BUFFER = Pattern.compile("(?<![\\w$])(?!distinct\\$)\\w+\\$\\d+");
  private static final Pattern FRAME = Pattern.compile("(?s)(.*?) ?((?:ROWS|RANGE) BETWEEN .*)");

  private AggregateWords() {}

  static void aggregate(Draft draft) {
    boolean isLocal = draft.planned.kind().matches("(local|incremental)-.*");
    boolean merges =
        draft.terms.isTrue("isMerge") || draft.planned.kind().matches("(global|incremental)-.*");
    String window = draft.terms.get("window");
    String keys = draft.listed("groupBy") + draft.listed("finalAggGrouping");
    String way =
        draft.planned.kind().contains("hash-")
            ? ", in a hash table"
            : draft.planned.kind().contains("sort-") ? ", from sorted rows" : "";
    String scope = window.isEmpty() ? "" : " per window";
    draft.say(
        isLocal ? Step.Kind.LOCAL_AGGREGATE : Step.Kind.AGGREGATE,
        "Aggregate" + scope + (isLocal ? " locally" : merges ? " globally" : "") + way,
        "group-by",
        "distinct",
        "sql",
        "join");
    draft.detail("windows", WindowWords.of(window, draft));
    draft.detail("group by", keys);
    List<String> results = results(draft, merges);
    if (results.isEmpty() && !isLocal) {
      draft.details.add("keeps one row of each group");
    }
    if (draft.input().planned.is("mini-batch-assigner")) {
      String delay = draft.input().terms.get("interval").replace("ms", "");
      draft.details.add("merges updates for up to " + Words.millis(Long.parseLong(delay)));
    }
    draft.emitsUpdates = window.isEmpty() && !isLocal;
    boolean keepsValues =
        results.stream().anyMatch(result -> result.contains("(DISTINCT "))
            || draft
                .terms
                .get("select")
                .matches("(?s).*((MIN|MAX|ST_VALUE)_RETRACT|COLLECT|_AGG|LISTAGG).*");
    String holds = keepsValues ? "the results, and the values behind them," : "the results";
    if (isLocal) {
      draft.state = null;
    } else if (!window.isEmpty()) {
      draft.state = State.byTime(holds + " of each open window");
    } else if (keys.isEmpty() && !keepsValues) {
      draft.state = State.fixed("one row of results");
    } else {
      draft.grows(holds + (keys.isEmpty() ? " of all rows" : " of each group"));
    }
  }

  static void over(Draft draft) {
    draft.say(
        Step.Kind.OVER,
        "Compute over neighbouring rows",
        "top",
        "deduplicate",
        "select",
        "sql",
        "window",
        "join");
    draft.detail("per", draft.listed("partitionBy"));
    draft.detail("order", draft.order("orderBy"));
    for (Map.Entry<String, String> term : draft.terms.values().entrySet()) {
      Matcher frame = FRAME.matcher(term.getValue());
      if (term.getKey().startsWith("window") && frame.matches()) {
        // A batch job lists each frame's calls with it, and a streaming job has only one frame.
        String calls = frame.group(1).isEmpty() ? draft.terms.get("select") : frame.group(1);
        draft.detail("frame", frame.group(2));
        for (String entry : Terms.split(calls, ", ")) {
          Terms.Item item = Terms.Item.of(entry);
          if (!item.expression().equals(item.name())) {
            String call =
                call(draft, item.expression()).replaceFirst("(NUMBER|RANK)\\(\\*\\)", "$1()");
            draft.addColumn(item.name(), call);
            // The step after it still knows the column by the name that it had before a clash.
            draft.meanings.put(item.name().replaceFirst("(?<=\\$o\\d)_\\d+$", ""), call);
            addResult(draft, call);
          }
        }
      }
    }
    int key = draft.planned.json().at("/overSpec/groups/0/orderBy/fields/0/index").asInt();
    boolean goesByTime =
        draft.input().planned.json().at("/outputType/fields/" + key + "/fieldType").has("kind");
    boolean fromTheStart = draft.terms.get("window").contains("UNBOUNDED PRECEDING");
    draft.emitsUpdates = !goesByTime;
    if (!goesByTime) {
      draft.grows("every row");
    } else if (draft.terms.get("partitionBy").isEmpty()) {
      draft.state = State.byTime("the rows of the frame");
    } else {
      draft.grows(fromTheStart ? "the results of each key" : "the rows of each key's frame");
    }
  }

  static void expand(Draft draft) {
    List<String> copies = draft.terms.list("projects");
    draft.say(Step.Kind.COMPUTE, "Copy each row " + copies.size() + " times", "group-by", "sql");
    draft.details.add("one copy for each grouping set or DISTINCT aggregate");
    draft.addColumn("$e", "which copy");
  }

  private static List<String> results(Draft draft, boolean merges) {
    List<String> results = new ArrayList<>();
    draft.clearColumns();
    for (Terms.Item item : draft.terms.items("select")) {
      String expression = item.expression();
      if (expression.equals(item.name()) || expression.contains("'w$")) {
        draft.addColumn(item.name());
      } else if (!expression.endsWith(")") && !expression.contains(" FILTER ")) {
        draft.addColumn(item.name(), draft.operand(expression));
      } else if (!expression.startsWith("DISTINCT(")) {
        Matcher buffer = BUFFER.matcher(expression);
        String call =
            merges && buffer.find() ? draft.operand(buffer.group()) : call(draft, expression);
        results.add(call);
        if (Draft.isMadeUp(item.name())) {
          Terms.split(Terms.bare(item.name()), ", ").forEach(name -> draft.addColumn(name, call));
          addResult(draft, call);
        } else {
          draft.columns.add(item.name());
          addResult(draft, item.name() + " = " + call);
        }
      }
    }
    if (draft.details.removeIf(line -> isRoughSum(line, results))
        || results.stream().anyMatch(result -> result.contains("HIGH_DIGITS("))) {
      draft.details.add("with a second sum that catches overflow");
    }
    return results;
  }

  private static boolean isRoughSum(String line, List<String> results) {
    String exact = line.replaceFirst("(?s)^SUM\\(CAST\\((.*) AS DOUBLE\\)\\)", "SUM($1)");
    return !exact.equals(line) && results.contains(exact);
  }

  private static void addResult(Draft draft, String line) {
    if (!line.contains("HIGH_DIGITS(") && !draft.details.contains(line)) {
      draft.details.add(line);
    }
  }

  private static String call(Draft draft, String expression) {
    Matcher call = CALL.matcher(expression);
    if (!call.matches()) {
      return draft.plain(expression);
    }
    String name = call.group(1).replace("$SUM0", "SUM");
    String arguments = draft.plain(call.group(2).replaceFirst("^distinct\\$\\d+ ", "DISTINCT "));
    String filter = call.group(3);
    if (filter == null || filter.equals("$is_input")) {
      return name + "(" + arguments + ")";
    }
    if (filter.startsWith("$g_")) {
      // In batch mode the other aggregates are done by now, and Flink picks them out with MIN.
      return name.equals("MIN") ? arguments : name + "(DISTINCT " + arguments + ")";
    }
    String condition =
        Terms.bare(draft.plain(filter).replaceFirst(" IS TRUE$", ""))
            .replaceAll("\\$is_input AND | AND \\$is_input", "");
    return name + "(" + arguments + ") FILTER (WHERE " + condition + ")";
  }
}
