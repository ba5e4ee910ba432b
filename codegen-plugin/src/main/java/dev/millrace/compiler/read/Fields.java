package dev.millrace.compiler.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Text;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A mapping with known keys. A misspelled key is reported and then read as the key that was meant,
 * so that nothing else is reported on its account.
 */
final class Fields {
  private final Text owner;
  private final Keys section;
  private final Problems problems;
  private final Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
  private boolean hasStrangeKey;
  private boolean hasBadValue;

  Fields(Yaml.Entry entry, Keys section, Problems problems) {
    this.owner = entry.key();
    this.section = section;
    this.problems = problems;
    List<String> keys = section.keys();
    if (entry.value() instanceof Yaml.Scalar && !entry.isNull()) {
      throw Values.wrong(entry, "'key: value' pairs")
          .hint("its keys are " + String.join(", ", keys))
          .abandon();
    }
    List<Yaml.Entry> given = Values.entries(entry);
    given.stream()
        .filter(e -> keys.contains(e.key().value()))
        .forEach(e -> entries.put(e.key().value(), e));
    for (Yaml.Entry unknown : given) {
      String key = unknown.key().value();
      if (!keys.contains(key)) {
        Optional<String> meant = Suggestions.nearest(key, keys);
        problems.add(
            ProblemKind.UNKNOWN_KEY
                .at(unknown.key().location(), "unknown key '" + key + "' in this " + section.word())
                .hint(
                    meant.isPresent()
                        ? Suggestions.hint(key, keys)
                        : (keys.contains("options")
                                ? "a connector's own go under 'options'; here, "
                                : "")
                            + "choose from "
                            + String.join(", ", keys)));
        hasStrangeKey |= meant.isEmpty() || entries.putIfAbsent(meant.get(), unknown) != null;
      }
    }
  }

  boolean has(String key) {
    return entries.containsKey(key);
  }

  /** The place of a key that is there. */
  Location place(String key) {
    return requireNonNull(entries.get(key)).key().location();
  }

  <T> @Nullable T optional(String key, Function<Yaml.Entry, T> reader) {
    Yaml.Entry entry = entries.get(key);
    if (entry == null) {
      return null;
    }
    Optional<T> value = problems.attempt(() -> reader.apply(entry));
    hasBadValue |= value.isEmpty();
    return value.orElse(null);
  }

  <T> T orElse(String key, Function<Yaml.Entry, T> reader, T fallback) {
    return Objects.requireNonNullElse(optional(key, reader), fallback);
  }

  /** Null after a problem; pass it through {@link #sure} once the other keys have been read. */
  <T> @Nullable T required(String key, Function<Yaml.Entry, T> reader) {
    if (!has(key) && !hasStrangeKey) {
      fail(
          ProblemKind.MISSING_KEY.at(
              owner.location(), "this " + section.word() + " needs '" + key + "'"));
    }
    return optional(key, reader);
  }

  /** Reads each item of a list. */
  <T> List<T> list(String key, Function<Yaml.Entry, T> reader) {
    return orElse(key, entry -> problems.each(Values.items(entry), reader), List.of());
  }

  /** Reads each entry of a mapping whose keys the author chooses. */
  <T> List<T> map(String key, Function<Yaml.Entry, T> reader) {
    return orElse(key, entry -> problems.each(Values.entries(entry), reader), List.of());
  }

  String description() {
    return orElse(
        "description", entry -> entry.isNull() ? "" : Values.text(entry).value().strip(), "");
  }

  /** Reports each of these keys that is there. */
  void forbid(String reason, String... keys) {
    Arrays.stream(keys)
        .filter(this::has)
        .forEach(
            key -> fail(ProblemKind.CONFLICTING_KEYS.at(place(key), "'" + key + "' " + reason)));
  }

  void fail(Problem problem) {
    problems.add(problem);
    hasBadValue = true;
  }

  /** Whether every key was understood and every value read. */
  boolean isWhole() {
    return !hasStrangeKey && !hasBadValue;
  }

  /** Gives up unless the mapping could be read whole. */
  <T> T sure(@Nullable T value) {
    if (value == null || !isWhole()) {
      throw Abandoned.quietly();
    }
    return value;
  }
}
