package dev.millrace.compiler.resolve;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.connector.FlinkOptions;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts the objections of a connector's factory at their places in the spec. */
final class OptionProblems {
  private final Connectors.Site site;
  private final Problems problems;
  private final Map<String, Named> options = new LinkedHashMap<>();
  private Endpoint endpoint;

  private OptionProblems(Connectors.Site site, Problems problems) {
    this.site = site;
    this.problems = problems;
    this.endpoint = site.endpoint();
    site.spec().options().forEach(option -> options.put(option.name().value(), option));
  }

  /**
   * Makes a connector, or gives up. A factory stops at its first objection, so it is asked again
   * with each wrong option mended or left out.
   */
  static <T> T make(Connectors.Site site, Problems problems, Function<Endpoint, T> factory) {
    OptionProblems mender = new OptionProblems(site, problems);
    while (true) {
      try {
        T made = factory.apply(mender.endpoint);
        Optional<Problem> incomplete = Dependencies.incomplete(site);
        if (incomplete.isPresent()) {
          throw incomplete.get().abandon();
        }
        if (mender.endpoint.equals(site.endpoint())) {
          return made;
        }
        throw Abandoned.quietly();
      } catch (Abandoned abandoned) {
        throw abandoned;
      } catch (RuntimeException | AssertionError | LinkageError failure) {
        mender.mend(failure);
      }
    }
  }

  private void mend(Throwable failure) {
    String text =
        FlinkOptions.inSpecWords(
            endpoint,
            FlinkErrors.all(failure).replaceAll("(?s)Table options are:\\n\\n('.*?'\\n)+", ""));
    Optional<Problem> missing = Dependencies.missing(site, failure, text);
    if (missing.isPresent()) {
      throw missing.get().abandon();
    }
    List<String> supported = listAfter("Supported options:", text);
    List<String> unsupported =
        listAfter("Unsupported options:", text).stream()
            .flatMap(key -> typedAs(key).stream())
            .toList();
    if (!unsupported.isEmpty()) {
      unsupported.forEach(key -> unknown(key, Suggestions.nearest(key, supported), supported));
      return;
    }
    List<String> required =
        listAfter("Missing required options are:", FlinkErrors.all(failure)).stream()
            .map(key -> FlinkOptions.inSpecWords(endpoint, key))
            .toList();
    if (text.matches(
        "(?s).*(Missing required options are|Could not find required (scan|sink) format).*")) {
      missing(required.isEmpty() ? List.of("format") : required);
      return;
    }
    String reason = FlinkOptions.inSpecWords(endpoint, FlinkErrors.brief(failure));
    Optional<String> culprit =
        options.keySet().stream()
            .filter(
                key ->
                    Pattern.compile(
                            "(?<![\\w.-])(value\\.)?" + Pattern.quote(key) + "(?![\\w-]|\\.\\w)")
                        .matcher(text)
                        .find())
            .max(Comparator.comparingInt(String::length));
    if (culprit.isEmpty() && !endpoint.equals(site.endpoint())) {
      throw Abandoned.quietly();
    }
    Location location =
        culprit
            .map(options::get)
            .map(option -> option.value().location())
            .orElse(site.spec().connector().location());
    String what = culprit.map(key -> "'" + key + "'").orElse("'" + site.table() + "'");
    List<String> madeUp =
        culprit
            .map(key -> site.madeUpParams().getOrDefault(key, List.of()))
            .orElse(site.madeUpParams().values().stream().flatMap(List::stream).toList());
    problems.add(
        ProblemKind.BAD_OPTION
            .at(
                location,
                "the connector refuses "
                    + what
                    + Environments.in(site.environment())
                    + ": "
                    + reason.replaceFirst("^\\S+ has a wrong value: ", ""))
            .hint(
                madeUp.isEmpty()
                    ? ""
                    : "the build made up a value for '"
                        + madeUp.get(0)
                        + "'; give that param an 'example'"));
    replace(culprit.orElseThrow(Abandoned::quietly), Optional.empty());
  }

  private void missing(List<String> required) {
    boolean isMended = false;
    for (String key : required) {
      Optional<String> typo =
          Suggestions.nearest(key, options.keySet()).filter(near -> !near.equals(key));
      if (typo.isPresent()) {
        unknown(typo.get(), Optional.of(key), List.of());
        isMended = true;
      } else if (site.spec().options().stream()
          .noneMatch(option -> option.name().value().equals(key))) {
        String wanted =
            key.matches("(value\\.)?format") ? "a 'format'" : "the option '" + key + "'";
        problems.add(
            ProblemKind.MISSING_OPTION.at(
                site.spec().connector().location(),
                "the connector '"
                    + endpoint.connector()
                    + "' needs "
                    + wanted
                    + Environments.in(site.environment())));
      }
    }
    if (!isMended) {
      throw Abandoned.quietly();
    }
  }

  private void unknown(String key, Optional<String> meant, List<String> supported) {
    Optional<String> prefixed =
        meant.or(() -> supported.stream().filter(other -> other.endsWith("." + key)).findFirst());
    Named option = requireNonNull(options.get(key));
    boolean isInherited = !site.environment().isEmpty() && prefixed.isEmpty();
    problems.add(
        ProblemKind.UNKNOWN_OPTION
            .at(option.name().location(), "no option '" + key + "' for '" + endpoint + "'")
            .hint(
                prefixed
                    .map(near -> "did you mean '" + near + "'?")
                    .orElse(
                        isInherited
                            ? "the environment '"
                                + site.environment()
                                + "' can remove it with '"
                                + key
                                + ": null'"
                            : Suggestions.hint(key, supported))));
    replace(key, prefixed);
  }

  /** Each call leaves one option fewer to blame, so mending ends. */
  private void replace(String key, Optional<String> meant) {
    Map<String, String> mended = new LinkedHashMap<>(endpoint.options());
    String value = mended.remove(key);
    meant.ifPresent(other -> mended.putIfAbsent(other, requireNonNull(value)));
    options.remove(key);
    endpoint = new Endpoint(endpoint.connector(), endpoint.format(), mended);
  }

  /** The key of the spec that Flink knows under this one. */
  private Optional<String> typedAs(String key) {
    return Stream.of(key, key.replaceFirst("^value\\.", ""), "value." + key, "flink-" + key)
        .filter(options::containsKey)
        .findFirst();
  }

  /** Flink lists names one to a line, after a heading and an empty line. */
  static List<String> listAfter(String heading, String text) {
    int start = text.indexOf(heading);
    return start < 0
        ? List.of()
        : text.substring(start + heading.length())
            .strip()
            .lines()
            .takeWhile(line -> !line.isBlank())
            .filter(line -> !line.endsWith("(deprecated)"))
            .map(String::strip)
            .toList();
  }
}
