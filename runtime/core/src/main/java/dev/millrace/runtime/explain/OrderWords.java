package dev.millrace.runtime.explain;

import java.util.List;

/** The words for steps that go by an order: sorts, ranks, deduplication and patterns. */
final class OrderWords {
  private OrderWords() {}

  static void sort(Draft draft) {
    draft.say(Step.Kind.SORT, "Sort", "order-by", "sql");
    draft.detail("order", draft.order("orderBy"));
    draft.emitsUpdates = false;
    if (draft.planned.is("temporal-sort")) {
      draft.state = State.byTime("the rows ahead of the watermark");
    } else {
      draft.grows("every row");
    }
  }

  static void limit(Draft draft) {
    String offset = draft.terms.get("offset");
    String fetch = draft.terms.get("fetch");
    String kept =
        (fetch.matches("\\d+") ? "the first " + fetch : "the rows")
            + (offset.equals("0") ? "" : " after " + offset);
    draft.say(
        Step.Kind.SORT,
        (draft.planned.is("limit") ? "Keep " : "Sort and keep ") + kept + phaseOf(draft),
        "limit",
        "order-by",
        "sql");
    draft.detail("order", draft.order("orderBy"));
    if (draft.emitsUpdates && !draft.terms.get("strategy").startsWith("UpdateFast")) {
      draft.grows("every row, to fill a place that an update frees");
    } else {
      draft.state = State.fixed("the rows that it keeps");
    }
    draft.emitsUpdates |= draft.planned.is("sort-limit");
  }

  static void rank(Draft draft) {
    Terms range = Terms.of("", draft.terms.get("rankRange"));
    String first = range.get("rankStart");
    String last = draft.plain(range.get("rankEnd"));
    String places =
        first.isEmpty() || first.equals("1")
            ? "the top " + last
            : "places " + first + " to " + last;
    String window = draft.terms.get("window");
    draft.say(
        Step.Kind.RANK,
        "Keep " + places + (window.isEmpty() ? "" : " per window") + phaseOf(draft),
        "top",
        "deduplicate",
        "sql");
    draft.detail("windows", WindowWords.of(window, draft));
    draft.detail("per", draft.listed("partitionBy"));
    draft.detail("order", draft.order("orderBy"));
    for (String column : draft.terms.list("select")) {
      if (!draft.columns.contains(column) && Draft.isMadeUp(column)) {
        draft.addColumn(column, "the place");
      } else if (!draft.columns.contains(column)) {
        draft.columns.add(column);
      }
    }
    draft.emitsUpdates = window.isEmpty();
    if (!window.isEmpty()) {
      draft.state = State.byTime("the top rows of each open window");
    } else if (draft.terms.get("strategy").startsWith("Retract")) {
      draft.grows("every row, to fill a place that an update frees");
    } else if (draft.terms.get("partitionBy").isEmpty()) {
      draft.state = State.fixed("the top rows");
    } else {
      draft.grows("the top rows of each key");
    }
  }

  static void deduplicate(Draft draft) {
    String which = draft.terms.get("keep").equals("FirstRow") ? "first" : "last";
    String window = draft.terms.get("window");
    draft.say(
        Step.Kind.DEDUPLICATE,
        "Keep the " + which + " row of each key" + (window.isEmpty() ? "" : " per window"),
        "deduplicate",
        "top",
        "sql",
        "join");
    draft.detail("windows", WindowWords.of(window, draft));
    draft.detail("key", draft.listed("key") + draft.listed("partitionKeys"));
    draft.detail("by", draft.terms.get("order").equals("ROWTIME") ? "event time" : "arrival");
    draft.emitsUpdates = window.isEmpty() && !draft.terms.isTrue("outputInsertOnly");
    if (window.isEmpty()) {
      draft.grows(draft.emitsUpdates ? "a row for each key" : "each key that it has seen");
    } else {
      draft.state = State.byTime("a row for each key and open window");
    }
  }

  static void match(Draft draft) {
    draft.say(Step.Kind.MATCH, "Find patterns in rows", "sql");
    draft.detail("per", draft.listed("partitionBy"));
    draft.detail("order", draft.order("orderBy"));
    List<String> variables = draft.literals.in(draft.terms.get("pattern"));
    draft.detail("pattern over", String.join(", ", variables));
    draft.clearColumns();
    draft.terms.list("partitionBy").forEach(draft::addColumn);
    for (Terms.Item measure : draft.terms.items("measures")) {
      draft.columns.add(measure.name());
      String value = measure.expression().replaceFirst("(?s)^(?:FINAL|RUNNING)\\((.*)\\)$", "$1");
      draft.details.add(measure.name() + " = " + draft.plain(value));
    }
    draft.emitsUpdates = false;
    String holds = "the matches that have begun";
    draft.state =
        draft.planned.json().path("matchSpec").hasNonNull("interval")
            ? State.byTime(holds)
            : new State(holds, State.Retention.FOR_EVER, null);
  }

  private static String phaseOf(Draft draft) {
    return draft.terms.get("global").equals("false") ? " in each task" : "";
  }
}
