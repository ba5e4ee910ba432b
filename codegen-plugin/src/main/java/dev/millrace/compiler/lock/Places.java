package dev.millrace.compiler.lock;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.lower.Input;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.spec.ParamSpec;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.upgrade.Change;
import dev.millrace.runtime.upgrade.Inventory;
import dev.millrace.runtime.upgrade.Owner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the line of a spec that a change comes from. A lock file does not hold the old spec, so
 * this is the line, in the nearest relation, that best accounts for the words that are new in the
 * state's formulas.
 */
final class Places {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+(\\.\\d+)?");
  private static final Pattern CONTENT = Pattern.compile("^(\\s*)(?:- )?(\\S.*?)(?:\\s+#.*|\\s*)$");

  /** The keys that make each step, by how its name starts. */
  private static final Map<String, String> KEYS =
      Map.of(
          "grouping",
          "aggregate|group-by|distinct",
          "windowed",
          "window",
          "session",
          "window",
          "ranking",
          "top|order-by",
          "limit",
          "limit",
          "deduplication",
          "deduplicate",
          "join",
          "join",
          "interval",
          "join",
          "temporal",
          "join",
          "watermark",
          "watermark");

  private final CompiledPipeline pipeline;

  Places(CompiledPipeline pipeline) {
    this.pipeline = pipeline;
  }

  Location of(Change change, Inventory before, Inventory after) {
    Owner owner = change.owner();
    if (owner.kind() == Owner.Kind.PIPELINE) {
      return topLevel(
          before.mode().equals(after.mode())
              ? before.maxParallelism() == after.maxParallelism() ? "name" : "flink"
              : "mode");
    }
    Optional<Text> name = nameOf(owner);
    if (name.isEmpty()) {
      return topLevel(owner.kind().name().toLowerCase(Locale.ROOT) + "s");
    }
    String key = KEYS.getOrDefault(change.step().split(" ", -1)[0], "sql");
    return Optional.of(change)
        .filter(each -> each.isBreaking() && !each.step().isEmpty())
        .flatMap(each -> withNewWords(each, name.get(), before, after))
        .or(
            () ->
                linesOf(name.get()).stream()
                    .filter(line -> line.text().matches("(" + key + "):.*"))
                    .findFirst())
        .orElse(name.get().location());
  }

  /** A key at the top level or, if the spec does not have it, the spec's start. */
  Location topLevel(String key) {
    SourceFile file = pipeline.spec().file();
    Matcher found = Pattern.compile("(?m)^" + key + "(?=:)").matcher(file.text());
    return found.find() ? new Location(file, found.start(), found.end()) : file.start();
  }

  private Optional<Location> withNewWords(
      Change change, Text name, Inventory before, Inventory after) {
    Set<String> now = wordsOf(after, change.owner());
    Set<String> fresh = new HashSet<>(now);
    Set<String> old = wordsOf(before, change.owner());
    fresh.removeAll(old);
    ToLongFunction<Location> score =
        line ->
            wordsOf(line.text()).stream()
                .mapToLong(word -> fresh.contains(word) ? 3 : now.contains(word) ? 1 : 0)
                .sum();
    return Stream.concat(
            leadingTo(name, change.owner()),
            pipeline.spec().definitions().params().stream().map(ParamSpec::name))
        .filter(unused -> !old.isEmpty())
        .flatMap(
            each ->
                linesOf(each).stream()
                    .filter(
                        line ->
                            !line.text().startsWith("description:")
                                && !Collections.disjoint(wordsOf(line.text()), fresh))
                    .reduce(
                        (best, line) ->
                            score.applyAsLong(line) > score.applyAsLong(best) ? line : best)
                    .stream())
        .findFirst();
  }

  /** The owner, and then the relations before it, the nearest first. */
  private Stream<Text> leadingTo(Text name, Owner owner) {
    Map<String, LoweredRelation> relations =
        pipeline.relations().stream()
            .collect(Collectors.toMap(LoweredRelation::id, relation -> relation));
    List<String> found =
        new ArrayList<>(owner.kind() == Owner.Kind.SINK ? List.of() : List.of(name.value()));
    for (int next = 0; next < found.size(); next++) {
      Stream.ofNullable(relations.get(found.get(next)))
          .flatMap(relation -> relation.inputs().stream())
          .map(Input::relation)
          .distinct()
          .filter(input -> !found.contains(input))
          .toList()
          .forEach(found::add);
    }
    return Stream.concat(
        Stream.of(name), found.stream().skip(1).flatMap(each -> relationNamed(each).stream()));
  }

  private Optional<Text> nameOf(Owner owner) {
    return owner.kind() == Owner.Kind.SINK
        ? pipeline.spec().sinks().stream()
            .map(SinkSpec::name)
            .filter(name -> name.value().equals(owner.name()))
            .findFirst()
        : relationNamed(owner.name());
  }

  private Optional<Text> relationNamed(String wanted) {
    return pipeline.spec().definitions().relations().stream()
        .map(RelationSpec::name)
        .filter(name -> name.value().equals(wanted))
        .findFirst();
  }

  /** The line of a name and those indented under it, each without its margin and its comment. */
  private static List<Location> linesOf(Text name) {
    SourceFile file = name.location().file();
    List<Location> lines = new ArrayList<>();
    for (int number = name.location().line();
        file.startOf(number) < file.text().length();
        number++) {
      int start = file.startOf(number);
      Matcher line =
          CONTENT.matcher(file.text().substring(start, file.startOf(number + 1)).stripTrailing());
      if (line.matches() && !line.group(2).startsWith("#")) {
        if (!lines.isEmpty() && line.group(1).length() < name.location().column()) {
          break;
        }
        lines.add(new Location(file, start + line.start(2), start + line.end(2)));
      }
    }
    return lines;
  }

  private static Set<String> wordsOf(Inventory inventory, Owner owner) {
    return wordsOf(
        inventory.state().stream()
            .filter(piece -> piece.owner().equals(owner))
            .map(
                piece ->
                    piece.keys()
                        + " "
                        + piece.holds()
                        + " "
                        + piece.rows()
                        + (owner.kind() == Owner.Kind.VIEW ? "" : " " + piece.layout()))
            .collect(joining(" ")));
  }

  private static Set<String> wordsOf(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }
}
