package dev.millrace.runtime.explain;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.checked.BuiltIn;
import dev.millrace.runtime.checked.CheckedFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Flink's expressions back into the SQL that a spec would have, without the checks. */
final class Formulas {
  private static final Pattern CALL =
      Pattern.compile("((?:IS (?:NOT )?(?:DISTINCT FROM|NULL|TRUE|FALSE)|[\\w$]+|[-+*/=<>]+)?)\\(");
  private static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$.]*+(?!\\()");
  private static final Pattern INTERVAL =
      Pattern.compile(
          "(-?\\d{1,18}):INTERVAL (?:DAY|HOUR|MINUTE|SECOND)(?:\\(\\d\\))?(?: TO [A-Z]+(?:\\(\\d\\))?)?");
  private static final Pattern MONTHS =
      Pattern.compile("(-?\\d+):INTERVAL (?:YEAR|MONTH)(?:\\(\\d\\))?(?: TO MONTH)?");
  private static final Pattern TYPE_OF_LITERAL =
      Pattern.compile("(?<=\\d|null|\uFDD1):[A-Z_]{3,}(?:\\([\\d, ]+\\))?(?: ARRAY)*");
  private static final Set<String> INFIX =
      Set.of("=", "<>", "<", "<=", ">", ">=", "+", "-", "*", "/", "AND", "OR", "LIKE");

  /** The event time of a bad row, which never gets past its source. */
  private static final String LONG_AGO = "0001-01-02 ";

  private final Literals literals;

  Formulas(Literals literals) {
    this.literals = literals;
  }

  /**
   * Rewords an expression. One with an operator keeps its parentheses.
   *
   * @param meanings what the columns stand for whose names the planner has made up
   */
  String plain(String expression, Map<String, String> meanings) {
    String text = expression.replace(" CHARACTER SET \"UTF-16LE\"", "");
    text = INTERVAL.matcher(text).replaceAll(found -> Words.millis(Long.parseLong(found.group(1))));
    text = MONTHS.matcher(text).replaceAll("$1 months");
    text = TYPE_OF_LITERAL.matcher(text).replaceAll("");
    text = calls(text).replace("VARCHAR(2147483647)", "STRING");
    return renamed(text, name -> name.equals("null") ? "NULL" : meanings.getOrDefault(name, name));
  }

  /** With other text for each word that is not a function. */
  static String renamed(String expression, UnaryOperator<String> names) {
    return NAME.matcher(expression)
        .replaceAll(name -> Matcher.quoteReplacement(names.apply(name.group())));
  }

  private String calls(String text) {
    StringBuilder result = new StringBuilder();
    Matcher call = CALL.matcher(text);
    int done = 0;
    while (call.find(done)) {
      int close = Terms.closing(text, call.end() - 1);
      if (close < 0) {
        break;
      }
      String inside = text.substring(call.end(), close);
      result.append(text, done, call.start());
      if (call.group(1).equals("SEARCH")) {
        result.append(search(Terms.split(inside, ", ")));
      } else {
        result.append(
            call(call.group(1), Terms.split(inside, ", ").stream().map(this::calls).toList()));
      }
      done = close + 1;
    }
    return result.append(text, done, text.length()).toString();
  }

  private String call(String name, List<String> arguments) {
    String upper = name.toUpperCase(Locale.ROOT);
    if (CheckedFunctions.isBuiltIn(name) && !arguments.isEmpty()) {
      return unchecked(BuiltIn.valueOf(upper), arguments);
    }
    if (arguments.size() > 1 && (INFIX.contains(upper) || name.endsWith("DISTINCT FROM"))) {
      return infix(upper, arguments);
    }
    if (name.startsWith("IS ") && arguments.size() == 1) {
      return arguments.get(0) + " " + name;
    }
    if (name.equals("ITEM") && arguments.size() == 2) {
      return arguments.get(0) + "[" + Terms.bare(arguments.get(1)) + "]";
    }
    if (name.equals("CASE") && arguments.size() == 3 && arguments.get(2).startsWith(LONG_AGO)) {
      return arguments.get(1);
    }
    if (name.equals("CASE") && arguments.size() % 2 == 1) {
      StringBuilder cases = new StringBuilder("CASE");
      for (int index = 0; index + 1 < arguments.size(); index += 2) {
        cases.append(" WHEN ").append(Terms.bare(arguments.get(index)));
        cases.append(" THEN ").append(Terms.bare(arguments.get(index + 1)));
      }
      return cases + " ELSE " + Terms.bare(arguments.get(arguments.size() - 1)) + " END";
    }
    // A cast that could lose something is a checked one, so these only widen, or unmark a time.
    if (name.equals("CAST") && arguments.size() == 1) {
      Terms.Item cast = Terms.Item.of(arguments.get(0));
      if (cast.name().matches("BIGINT|TIMESTAMP(_WITH_LOCAL_TIME_ZONE)?\\(3\\).*")
          || (cast.name().startsWith("VARCHAR") && cast.expression().matches(Literals.MASK))) {
        return cast.expression();
      }
      return "CAST(" + Terms.bare(cast.expression()) + " AS " + cast.name() + ")";
    }
    return name.equals("Reinterpret") || name.equals("PROCTIME_MATERIALIZE")
        ? String.join("", arguments)
        : function(name.equals("$SUM0") ? "SUM" : name, arguments);
  }

  private String unchecked(BuiltIn function, List<String> all) {
    String name = function.name().replaceFirst("^CHECKED_(DECIMAL_)?", "");
    List<String> two = all.subList(0, Math.min(2, all.size()));
    String first = all.get(0);
    String last = all.get(all.size() - 1);
    return switch (function) {
      case CHECKED_ADD, CHECKED_DECIMAL_ADD -> infix("+", two);
      case CHECKED_SUBTRACT, CHECKED_DECIMAL_SUBTRACT -> infix("-", two);
      case CHECKED_MULTIPLY, CHECKED_DECIMAL_MULTIPLY -> infix("*", two);
      case CHECKED_DIVIDE, CHECKED_DECIMAL_DIVIDE, CHECKED_FLOAT_DIVIDE -> infix("/", two);
      case CHECKED_MOD, CHECKED_DECIMAL_MOD, CHECKED_ROUND, CHECKED_TRUNCATE -> function(name, two);
      case CHECKED_RANGE,
          CHECKED_SUM,
          CHECKED_DECIMAL_SUM,
          CHECKED_DISTINCT_SUM,
          LOW_DIGITS,
          WITHOUT_NULL_ROWS,
          OR_NULL ->
          first;
      case CHECKED_AVG -> infix("/", List.of(first, last));
      case CHECKED_VARIANCE -> "the variance from " + first + " and the sum of squares";
      case CHECKED_CAST, CHECKED_TRY_CAST ->
          name + "(" + Terms.bare(first) + " AS " + literals.valueOf(two.get(two.size() - 1)) + ")";
      case CHECKED_ABS,
          CHECKED_TO_DATE,
          CHECKED_TO_TIMESTAMP,
          CHECKED_UNIX_TIMESTAMP,
          CHECKED_TO_TIMESTAMP_LTZ,
          CHECKED_CONVERT_TZ ->
          function(name, all.subList(0, all.size() - 1));
      case CHECKED_FROM_EPOCH -> function("TO_TIMESTAMP_LTZ", two);
      case CHECKED_EXTRACT -> "EXTRACT(" + literals.valueOf(first) + " FROM " + last + ")";
      case CHECKED_FLOOR, CHECKED_CEIL ->
          name + "(" + first + " TO " + literals.valueOf(last) + ")";
      case PRECEDENCE -> precedence(literals.valueOf(first), all.subList(1, all.size()));
      default -> function(name, all);
    };
  }

  /** The order itself, marked so that {@link Draft#order} knows that it is a whole one. */
  private static String precedence(String directions, List<String> keys) {
    List<String> each = Terms.split(directions, ", ");
    List<String> order = new ArrayList<>();
    for (int index = 0; index < Math.min(keys.size(), each.size()); index++) {
      order.add(Terms.bare(keys.get(index)) + " " + each.get(index).replace(" NULLS HIGH", ""));
    }
    return Draft.WHOLE_ORDER + "(" + String.join(", ", order) + ")";
  }

  /** Calcite's set of ranges, such as {@code Sarg[1, (5..+∞); NULL AS TRUE]}. */
  private String search(List<String> arguments) {
    if (arguments.size() != 2 || !arguments.get(1).startsWith("Sarg[")) {
      return function("SEARCH", arguments);
    }
    String value = calls(arguments.get(0));
    String set = arguments.get(1);
    List<String> parts = Terms.split(set.substring(5, Math.max(5, set.lastIndexOf(']'))), "; ");
    List<String> points = new ArrayList<>();
    List<String> choices = new ArrayList<>();
    for (String range : Terms.split(parts.isEmpty() ? "" : parts.get(0), ", ")) {
      List<String> ends = Terms.split(Terms.inside(range), "..");
      if (ends.size() != 2) {
        points.add(range);
        continue;
      }
      List<String> bounds = new ArrayList<>();
      if (!ends.get(0).endsWith("∞")) {
        bounds.add(value + (range.startsWith("[") ? " >= " : " > ") + ends.get(0));
      }
      if (!ends.get(1).endsWith("∞")) {
        bounds.add(value + (range.endsWith("]") ? " <= " : " < ") + ends.get(1));
      }
      choices.add(String.join(" AND ", bounds));
    }
    if (!points.isEmpty()) {
      choices.add(0, value + " IN (" + String.join(", ", points) + ")");
    }
    if (parts.contains("NULL AS TRUE")) {
      choices.add(value + " IS NULL");
    }
    return infix("OR", choices);
  }

  private static String infix(String operator, List<String> operands) {
    return operands.stream().collect(joining(" " + operator + " ", "(", ")"));
  }

  private static String function(String name, List<String> arguments) {
    return arguments.stream()
        .map(argument -> name.isEmpty() || name.equals("NOT") ? argument : Terms.bare(argument))
        .collect(joining(", ", name + "(", ")"));
  }
}
