package dev.millrace.runtime.explain;

import dev.millrace.runtime.Tally;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words for a step that filters rows and computes columns, Millrace's own among them. */
final class RowWords {
  private static final Pattern TALLY =
      Pattern.compile("(?i)tallied\\((" + Literals.MASK + "), (" + Literals.MASK + ")");
  private static final Pattern FAULT =
      Pattern.compile(
          "(?s)fails the check '.*'(?= with $|$)|has no event time|arrived late.*|belongs to no window");
  private static final Pattern SUBJECT = Pattern.compile("(?s)(?:source|view) '(.*?)': .*");

  private final Draft draft;
  private final List<String> filters = new ArrayList<>();
  private final List<String> computed = new ArrayList<>();
  private final Set<String> actions = new LinkedHashSet<>();
  private final List<String> keys = new ArrayList<>();
  private int renamed;
  private boolean makesRejects;

  private RowWords(Draft draft) {
    this.draft = draft;
  }

  static void calc(Draft draft) {
    RowWords words = new RowWords(draft);
    draft.clearColumns();
    List<Terms.Item> items =
        draft.terms.items("select").stream()
            .map(
                item ->
                    draft.input().nameResult(item.expression(), item.name())
                        ? new Terms.Item(item.name(), item.name())
                        : item)
            .toList();
    Terms.conjuncts(draft.terms.get("where")).forEach(words::condition);
    items.forEach(words::column);
    if (!Wording.isSeed(draft.input())) {
      words.finish();
    }
  }

  private void condition(String condition) {
    String lower = Terms.bare(condition).toLowerCase(Locale.ROOT);
    Matcher tally = TALLY.matcher(condition);
    if (lower.contains("checked_row(")) {
      screen("stop at", "stops the job at a row that ", condition);
      draft.literals.in(condition).stream()
          .map(SUBJECT::matcher)
          .filter(Matcher::matches)
          .findFirst()
          .ifPresent(subject -> draft.screened.add(subject.group(1)));
    } else if (tally.find()) {
      tallied(tally, condition);
    } else if (lower.equals("$verdict is null")) {
      actions.add("keep the rows that are not rejected");
      followMarks();
    } else if (lower.equals("$verdict is not null")) {
      actions.add("send the marked rows to rejects");
      followMarks();
      makesRejects = true;
    } else if (!lower.startsWith("only_for(")) {
      filters.add(draft.operand(condition));
    }
  }

  private void followMarks() {
    Draft marking = draft.input().shown();
    marking.screened.stream().reduce((first, last) -> last).ifPresent(draft.screened::add);
    marking.keys.stream().filter(Draft.SCREEN_KEYS::contains).forEach(keys::add);
  }

  private void column(Terms.Item item) {
    String name = item.name();
    Matcher tally = TALLY.matcher(item.expression());
    if (item.expression().equals(name) || item.expression().startsWith("null:") || makesRejects) {
      draft.addColumn(name);
    } else if (tally.find()) {
      tallied(tally, item.expression());
      draft.addColumn(name);
    } else if (name.equals("$time")) {
      draft.addColumn(name, draft.operand(item.expression()));
    } else if (name.startsWith("$g_") || name.equals("$is_input")) {
      draft.addColumn(name);
    } else {
      String value = draft.operand(item.expression());
      String bare = Terms.bare(value);
      // Flink names a cast of a column after that column, with a number.
      boolean isCopy =
          name.matches(Pattern.quote(bare) + "\\d*")
              || (name.endsWith("0")
                  && bare.startsWith("CAST(" + name.substring(0, name.length() - 1) + " AS "));
      if (Draft.isMadeUp(name) && bare.equals("true")) {
        // An outer join leaves this NULL for a row without a partner.
        draft.addColumn(name, "the match");
      } else if (Draft.isMadeUp(name) || isCopy) {
        draft.addColumn(name, value);
        if (!isCopy && isWork(item, bare)) {
          computed.add(bare);
        }
      } else {
        draft.columns.add(name);
        if (!name.endsWith("." + bare) && !draft.input().shown().nameLine(bare, name)) {
          computed.add(name + " = " + (Terms.split(bare, " = ").size() > 1 ? value : bare));
          draft.namesColumns = true;
          renamed += draft.input().columns.contains(item.expression()) ? 1 : 0;
        }
      }
    }
  }

  /** Keys for an order, and the parts of a checked sum, are said by the step that uses them. */
  private boolean isWork(Terms.Item item, String value) {
    return !draft.input().columns.contains(item.expression())
        && !draft.input().columns.contains(value)
        && !draft.input().meanings.containsValue(value)
        && !value.matches(
            "(?s)(" + Draft.WHOLE_ORDER + "|HIGH_DIGITS|PROCTIME)\\(.*|\\S+ IS (NOT )?NULL");
  }

  private void tallied(Matcher tally, String expression) {
    draft.screened.add(draft.literals.valueOf(tally.group(2)));
    if (draft.literals.valueOf(tally.group(1)).equals(Tally.DROPPED_LATE.name())) {
      screen("drop", "drops and counts a row that ", expression);
    } else {
      screen("mark", "marks for rejects a row that ", expression);
    }
  }

  private void screen(String verb, String sentence, String expression) {
    Set<String> faults = new LinkedHashSet<>();
    if (expression.contains("$problem")) {
      faults.add("cannot be read");
    }
    for (String text : draft.literals.in(expression)) {
      Matcher fault = FAULT.matcher(text);
      if (fault.find()) {
        faults.add(fault.group());
      }
    }
    if (faults.isEmpty()) {
      faults.add("is bad");
    }
    boolean isLate = faults.stream().anyMatch(fault -> fault.startsWith("arrived late"));
    boolean hasChecks = faults.stream().anyMatch(fault -> fault.startsWith("fails"));
    actions.add(verb + (isLate ? " late rows" : " bad rows"));
    keys.addAll(
        isLate ? List.of("late") : hasChecks ? List.of("checks") : List.of("watermark", "window"));
    draft.details.add(sentence + String.join(", or ", faults));
  }

  private void finish() {
    Step.Kind kind = actions.isEmpty() ? Step.Kind.COMPUTE : Step.Kind.SCREEN;
    if (!filters.isEmpty()) {
      actions.add("filter rows");
      keys.addAll(List.of("having", "where", "sql", "top", "deduplicate", "join"));
      draft.detail("where", Terms.bare(String.join(" AND ", filters)));
    }
    if (!computed.isEmpty()) {
      actions.add(
          (renamed == computed.size() ? "name " : "compute ")
              + Words.count(computed.size(), "column"));
      keys.addAll(List.of("select", "group-by", "sql", "join"));
      draft.details.addAll(computed);
    }
    if (!actions.isEmpty()) {
      String title = Words.list(List.copyOf(actions));
      draft.say(
          kind,
          Character.toUpperCase(title.charAt(0)) + title.substring(1),
          keys.toArray(String[]::new));
    }
  }
}
