package dev.millrace.runtime.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words for joins, lookups and unnesting. */
final class JoinWords {
  private static final Pattern NULL_SAFE = Pattern.compile("IS NOT DISTINCT FROM\\((.*)\\)");

  private JoinWords() {}

  static void join(Draft draft) {
    String type = typeOf(draft);
    draft.say(Step.Kind.JOIN, type + " join: " + strategyOf(draft), "join", "sql");
    Draft left = draft.input();
    Draft right = draft.inputs.get(1);
    // Past a shared step, Flink may know the same columns by other names.
    List<String> names = draft.terms.list("select");
    for (int index = 0; index < Math.min(names.size(), left.columns.size()); index++) {
      draft.columns.set(index, names.get(index));
    }
    List<String> ofLeft = List.copyOf(draft.columns);
    nameColumns(draft, right.columns, right);
    List<String> keys = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (String condition : Terms.conjuncts(draft.terms.get("where"))) {
      if (!condition.startsWith("__TEMPORAL_JOIN") && !condition.equals("true")) {
        String text = new Formulas(draft.literals).plain(condition, draft.meanings);
        (isKey(condition, ofLeft, draft) ? keys : others).add(text);
      }
    }
    draft.detail("windows", WindowWords.of(draft.terms.get("leftWindow"), draft));
    draft.detail("keys", String.join(", ", keys.stream().map(Terms::bare).toList()));
    draft.detail(keys.isEmpty() ? "on" : "and", Terms.bare(String.join(" AND ", others)));
    if (keys.isEmpty() && others.isEmpty()) {
      draft.details.add("pairs every row with every row");
    }
    String build = draft.terms.get("build");
    if (!build.isEmpty()) {
      draft.detail("build side", build + sourceOf(build.equals("left") ? left : right, draft));
    }
    if (draft.planned.is("adaptive-join")) {
      draft.details.add("Flink may broadcast a side that turns out small");
    }
    if (type.equals("Semi") || type.equals("Anti")) {
      draft.columns.subList(left.columns.size(), draft.columns.size()).clear();
    }
    remember(draft, type);
  }

  static void lookup(Draft draft) {
    String source = draft.planned.tableName();
    String table =
        source.isEmpty() ? draft.terms.get("table").replaceFirst("^\\w+\\.\\w+\\.", "") : source;
    draft.say(
        Step.Kind.LOOKUP, typeOf(draft) + " join: look each row up in " + table, "join", "sql");
    draft.detail(
        "keys",
        String.join(
            ", ",
            draft.terms.list("lookup").stream()
                .map(key -> draft.plain(key.replaceFirst("=", " = ")))
                .toList()));
    draft.detail("where", draft.plain(draft.terms.get("where")));
    draft.detail("and", draft.plain(draft.terms.get("joinCondition")));
    draft.columns.clear();
    draft.columns.addAll(draft.terms.list("select"));
    if (draft.terms.isTrue("upsertMaterialize")) {
      draft.grows("what each row has found, to take the same back");
    }
  }

  static void unnest(Draft draft) {
    String call = draft.plain(draft.terms.get("invocation").replaceAll("\\$cor\\d+\\.", ""));
    Matcher collection = Pattern.compile("(?s)\\$UNNEST_ROWS\\w*\\$1\\((.*)\\)").matcher(call);
    boolean isCollection = collection.matches();
    String source = isCollection ? collection.group(1) : call;
    draft.say(Step.Kind.UNNEST, "Unnest", "unnest", "sql");
    draft.details.add("a row for each " + (isCollection ? "element of " : "row of ") + source);
    if (draft.terms.get("joinType").equals("LEFT")) {
      draft.details.add("keeps a row that has none");
    }
    List<String> all = Terms.split(draft.terms.get("select"), ",");
    List<String> added = all.subList(Math.min(draft.columns.size(), all.size()), all.size());
    for (String column : added) {
      if (column.matches("f\\d+(_\\d+)?|.*\\$.*")) {
        String part = added.size() == 1 ? "" : "part " + (added.indexOf(column) + 1) + " of ";
        draft.addColumn(column, part + (isCollection ? "the element" : "the function's result"));
      } else {
        draft.columns.add(column);
      }
    }
  }

  private static String typeOf(Draft draft) {
    return draft
        .terms
        .get("joinType")
        .replaceFirst("^Left(?=Semi|Anti)", "")
        .replaceFirst("(Outer)?Join$", "");
  }

  private static String strategyOf(Draft draft) {
    boolean merges =
        draft.planned.is("sort-merge-join") || draft.terms.get("originalJoin").startsWith("Sort");
    return switch (draft.planned.kind()) {
      case "join" -> "both sides kept in state";
      case "interval-join" -> "rows that are close in time";
      case "temporal-join" -> "each row with the version of its time";
      case "window-join" -> "rows of the same window";
      case "nested-loop-join" -> "nested loops over a broadcast side";
      default ->
          merges
              ? "sort and merge"
              : draft.terms.isTrue("isBroadcast") ? "broadcast hash" : "shuffled hash";
    };
  }

  private static void remember(Draft draft, String type) {
    switch (draft.planned.kind()) {
      case "interval-join" -> draft.state = State.byTime("the rows that can still match");
      case "window-join" -> draft.state = State.byTime("the rows of each open window");
      case "temporal-join" -> {
        draft.state =
            State.byTime(
                "the newest version of each key, which stays, and waiting rows and versions");
        draft.emitsUpdates = draft.input().emitsUpdates;
      }
      default -> {
        draft.emitsUpdates |= !type.equals("Inner") && !type.equals("Semi");
        draft.grows("every row of both sides");
      }
    }
  }

  /** Flink puts a number after a name that the left side has too. */
  private static void nameColumns(Draft draft, List<String> own, Draft right) {
    List<String> all = draft.terms.list("select");
    int start = draft.columns.size();
    List<String> ofLeft =
        draft.columns.stream().map(name -> draft.meanings.getOrDefault(name, name)).toList();
    String side = draft.planned.relations().contains(qualifier(right)) ? "right" : qualifier(right);
    for (int index = 0; index < own.size(); index++) {
      String original = own.get(index);
      String name = start + index < all.size() ? all.get(start + index) : unique(original, draft);
      String meaning = right.meanings.getOrDefault(original, original);
      String qualified =
          Formulas.renamed(meaning, word -> ofLeft.contains(word) ? side + "." + word : word);
      if (name.startsWith(original) && !qualified.equals(name)) {
        draft.addColumn(name, qualified);
      } else {
        draft.columns.add(name);
      }
    }
  }

  private static String unique(String name, Draft draft) {
    String unique = name;
    for (int number = 0; draft.columns.contains(unique); number++) {
      unique = name + number;
    }
    return unique;
  }

  private static boolean isKey(String condition, List<String> left, Draft draft) {
    Matcher nullSafe = NULL_SAFE.matcher(condition);
    List<String> sides =
        nullSafe.matches()
            ? Terms.split(nullSafe.group(1), ", ")
            : Terms.split(Terms.bare(condition), " = ");
    return sides.size() == 2
        && draft.columns.containsAll(sides)
        && left.contains(sides.get(0)) != left.contains(sides.get(1));
  }

  private static String sourceOf(Draft side, Draft join) {
    String name = qualifier(side);
    return join.planned.relations().contains(name) ? "" : " (" + name + ")";
  }

  /** The source or view whose rows a side has. */
  private static String qualifier(Draft side) {
    Draft step = side;
    while (!step.inputs.isEmpty()
        && step.planned.is(
            "calc", "exchange", "sort", "drop-update-before", "watermark-assigner")) {
      step = step.input();
    }
    return step.planned.relations().stream().findFirst().orElse("right");
  }
}
