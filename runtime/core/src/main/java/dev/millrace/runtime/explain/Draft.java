package dev.millrace.runtime.explain;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.plan.PlannedStep;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;

/** One of Flink's steps while it is put into words. One that gets no title is not shown. */
final class Draft {
  /** The function that stands for several keys, each with its direction. */
  static final String WHOLE_ORDER = "ORDER";

  static final List<String> SCREEN_KEYS = List.of("late", "checks", "watermark", "window");

  private static final Pattern NULLS_KEY = Pattern.compile("(?s)(.*) IS (NOT )?NULL (ASC|DESC)");

  /** A chain of made-up names could otherwise double in length at each step. */
  private static final int LONGEST_MEANING = 400;

  final PlannedStep planned;
  final Terms terms;
  final Literals literals;
  final List<Draft> inputs;
  final List<Draft> readers = new ArrayList<>();
  final List<String> details = new ArrayList<>();

  /** Flink's names of its columns. */
  final List<String> columns = new ArrayList<>();

  /** What those of them stand for that no spec has. */
  final Map<String, String> meanings = new HashMap<>();

  Step.Kind kind = Step.Kind.OTHER;
  @Nullable String title;
  @Nullable State state;
  boolean emitsUpdates;

  /** The keys of a spec that can make it, the most likely first. */
  List<String> keys = List.of();

  /** The sources and views whose bad or late rows it deals with. */
  final List<String> screened = new ArrayList<>();

  /** Whether it computes a column that a spec has named. */
  boolean namesColumns;

  /** Starts as a step that passes its first input on. */
  Draft(PlannedStep planned, Literals literals, List<Draft> inputs) {
    this.planned = planned;
    this.literals = literals;
    this.terms = Terms.of(literals.mask(planned.description()));
    this.inputs = inputs;
    inputs.forEach(input -> input.readers.add(this));
    if (!inputs.isEmpty()) {
      columns.addAll(input().columns);
      meanings.putAll(input().meanings);
      emitsUpdates = inputs.stream().anyMatch(input -> input.emitsUpdates);
    }
  }

  static boolean isMadeUp(String column) {
    return column.contains("$");
  }

  Draft input() {
    return inputs.get(0);
  }

  /** This step or, if it is not shown, the last one before it that is. */
  Draft shown() {
    return title != null ? this : input().shown();
  }

  void say(Step.Kind what, String heading, String... madeBy) {
    kind = what;
    title = heading;
    keys = List.of(madeBy);
  }

  /** A line such as "keys: a, b", unless there is nothing to put after the label. */
  void detail(String label, String text) {
    if (!text.isEmpty()) {
      details.add(label + ": " + text);
    }
  }

  /** An expression over the columns of its input, fit to be part of another. */
  String operand(String expression) {
    return new Formulas(literals).plain(expression, inputs.isEmpty() ? Map.of() : input().meanings);
  }

  String plain(String expression) {
    return Terms.bare(operand(expression));
  }

  /** A term that lists columns of its input. */
  String listed(String term) {
    return terms.list(term).stream().map(this::plain).collect(joining(", "));
  }

  /** A term that lists keys with their directions, without the keys that only place NULLs. */
  String order(String term) {
    List<String> keysInOrder = new ArrayList<>();
    for (String key : terms.list(term)) {
      String text = operand(key);
      if (text.startsWith(WHOLE_ORDER + "(") && text.endsWith(") DESC")) {
        keysInOrder.add(text.substring(WHOLE_ORDER.length() + 1, text.lastIndexOf(')')));
      } else {
        keysInOrder.add(text);
      }
    }
    List<String> shown = new ArrayList<>();
    for (int index = 0; index < keysInOrder.size(); index++) {
      var nulls = NULLS_KEY.matcher(keysInOrder.get(index));
      boolean onlyPlacesNulls =
          nulls.matches()
              && index + 1 < keysInOrder.size()
              && keysInOrder.get(index + 1).startsWith(nulls.group(1) + " ");
      if (!onlyPlacesNulls) {
        shown.add(keysInOrder.get(index));
      }
    }
    return String.join(", ", shown);
  }

  void clearColumns() {
    columns.clear();
    meanings.clear();
  }

  void addColumn(String name) {
    columns.add(name);
    if (!inputs.isEmpty() && input().meanings.containsKey(name)) {
      meanings.put(name, input().meanings.get(name));
    }
  }

  void addColumn(String name, String meaning) {
    columns.add(name);
    if (meaning.length() <= LONGEST_MEANING) {
      meanings.put(name, meaning);
    }
  }

  /**
   * Has one of its columns go by the name that a reader gives it, so that a mere renaming is not a
   * step. Tells whether that column was a result without a name.
   */
  boolean nameResult(String column, String name) {
    boolean isNamed = !isMadeUp(name) && shown().nameLine(meanings.getOrDefault(column, ""), name);
    if (isNamed) {
      meanings.put(column, name);
    }
    return isNamed;
  }

  /** Puts a name before the line that is just this value, if there is one. */
  boolean nameLine(String value, String name) {
    int index = kind == Step.Kind.LOCAL_AGGREGATE ? -1 : details.indexOf(value);
    if (index >= 0) {
      details.set(index, name + " = " + value);
    }
    return index >= 0 || details.contains(name + " = " + value);
  }

  /** Notes state that grows unless the step has a lifetime. */
  void grows(String holds) {
    String own = planned.json().at("/state/0/ttl").asText();
    String general = planned.json().at("/configuration/table.exec.state.ttl").asText();
    String lifetime = own.isEmpty() ? general : own;
    state =
        State.growing(
            holds, lifetime.isEmpty() ? Duration.ZERO : TimeUtils.parseDuration(lifetime));
  }
}
