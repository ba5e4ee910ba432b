package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Text;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.flink.util.TimeUtils;

/** Reads the value of a key as the type that the key needs. Each gives up on a wrong shape. */
final class Values {
  private Values() {}

  static Text text(Yaml.Entry entry) {
    if (!(entry.value() instanceof Yaml.Scalar scalar)) {
      throw wrong(entry, "a single value")
          .hint("if it is text that starts with '[' or '{', put it in double quotes")
          .abandon();
    }
    if (scalar.text().value().isEmpty() && !scalar.text().isQuoted()) {
      throw ProblemKind.BAD_VALUE
          .at(entry.key().location(), "'" + entry.key() + "' has no value")
          .abandon();
    }
    return scalar.text();
  }

  static Named named(Yaml.Entry entry) {
    return new Named(name(entry.key()), text(entry));
  }

  static Text name(Text name) {
    if (!Text.canBeName(name.value())) {
      throw ProblemKind.BAD_VALUE
          .at(name.location(), "this cannot be a name")
          .hint(
              "a name has 1 to 120 characters on one line, is not '*' and does not start with '$'")
          .abandon();
    }
    return name;
  }

  static Text name(Yaml.Entry entry) {
    return name(text(entry));
  }

  static boolean flag(Yaml.Entry entry) {
    return switch (text(entry).value().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw wrong(entry, "true or false").abandon();
    };
  }

  static At<Integer> count(Yaml.Entry entry) {
    Text text = text(entry);
    if (!text.value().matches("0*[1-9][0-9]{0,8}")) {
      throw wrong(entry, "a whole number from 1 to 999999999").abandon();
    }
    return new At<>(Integer.valueOf(text.value()), text.location());
  }

  /** Flink reads a bare number as milliseconds, which people seldom mean. */
  static Duration duration(Yaml.Entry entry) {
    String text = text(entry).value();
    Problem problem =
        wrong(entry, "a duration")
            .hint(
                text.matches("(?i).*(month|year)s?")
                    ? "months differ in length; for months, group by FLOOR(time TO MONTH)"
                    : "such as 200ms, 5s, 1 min, 2h or 7d");
    Duration duration;
    try {
      duration = TimeUtils.parseDuration(text);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw problem.abandon();
    }
    if (duration.isNegative() || (text.matches("[0-9]+") && !duration.isZero())) {
      throw problem.abandon();
    }
    if (duration.toDays() > 36_500 || duration.toNanosPart() % 1_000_000 != 0) {
      throw wrong(entry, "whole milliseconds, up to 36500 days").abandon();
    }
    return duration;
  }

  static Duration positiveDuration(Yaml.Entry entry) {
    Duration duration = duration(entry);
    if (duration.isZero()) {
      throw wrong(entry, "a duration above zero").abandon();
    }
    return duration;
  }

  static <E extends Enum<E>> At<E> choice(Yaml.Entry entry, Class<E> type) {
    Text text =
        word(
            entry,
            Arrays.stream(type.getEnumConstants())
                .map(e -> e.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new));
    return new At<>(Enum.valueOf(type, text.value().toUpperCase(Locale.ROOT)), text.location());
  }

  static Text word(Yaml.Entry entry, String... words) {
    Text text = text(entry);
    if (!List.of(words).contains(text.value())) {
      throw ProblemKind.BAD_VALUE
          .at(text.location(), "'" + entry.key() + "' cannot be '" + text + "'")
          .hint(Suggestions.hint(text.value(), List.of(words)))
          .abandon();
    }
    return text;
  }

  /** The items of a list, each under the list's key. One item needs no brackets. */
  static List<Yaml.Entry> items(Yaml.Entry entry) {
    if (!(entry.value() instanceof Yaml.Sequence list)) {
      return List.of(entry);
    }
    if (list.items().isEmpty()) {
      throw wrong(entry, "at least one item").abandon();
    }
    return list.items().stream().map(item -> new Yaml.Entry(entry.key(), item)).toList();
  }

  static List<Text> texts(Yaml.Entry entry) {
    return items(entry).stream().map(Values::text).toList();
  }

  static List<Yaml.Entry> entries(Yaml.Entry entry) {
    if (entry.value() instanceof Yaml.Mapping mapping) {
      return mapping.entries();
    }
    if (entry.isNull()) {
      return List.of();
    }
    String hint =
        entry.value() instanceof Yaml.Sequence ? "write 'name: …' on each line, without a '-'" : "";
    throw wrong(entry, "'key: value' pairs").hint(hint).abandon();
  }

  static Problem wrong(Yaml.Entry entry, String expected) {
    Location place = entry.value().location();
    return ProblemKind.BAD_VALUE.at(place, "'" + entry.key() + "' takes " + expected);
  }
}
