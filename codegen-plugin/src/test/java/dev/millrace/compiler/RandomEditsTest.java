package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random pipelines and random edits, each run for real by {@link Release}. {@code
 * -Dmillrace.seeds=1-100} tries more of them. Every view has the columns {@code k} and {@code v},
 * so any can read any other.
 */
class RandomEditsTest {
  private static final int VIEWS = 5;
  private static final int EDITS = 4;

  /** Each has {@code A} and {@code B} for its inputs, and {@code N} for a number from 1 to 3. */
  private static final List<String> BODIES =
      List.of(
          "from: $A, where: v > $N",
          "from: $A, where: k = $N",
          "from: $A, select: [{k: \"mod(k, $N + 1)\"}, {v: v + $N}]",
          "from: $A, select: [k, {v: 300000000$N}]",
          "union: [$A, $B]",
          "from: $A, group-by: [k], aggregate: {v: sum(v)}",
          "from: $A, group-by: [k], aggregate: {v: max(v), n: count(*)}, having: n >= $N, select: [k, v]",
          "from: $A, aggregate: {k: max(k), v: count(distinct v)}",
          "from: $A, distinct: true",
          "from: $A, top: {n: $N, per: [k], order-by: [v DESC]}",
          "from: $A, order-by: [v DESC, k], limit: $N",
          "from: $A, as: a, join: [{with: $B, as: b, on: a.k = b.k}], select: [a.k, {v: a.v + b.v}]",
          "from: $A, as: a, join: [{with: $B, as: b, on: a.k = b.k, type: left}], select: [a.k, b.v]",
          "from: $A, as: a, join: [{with: $B, as: b, on: a.k = b.k AND b.v > $N, type: anti}]",
          "sql: \"SELECT k, COUNT(*) AS v FROM $A WHERE k IN (SELECT k FROM $B) GROUP BY k\"",
          "from: orders, select: [{k: customer}, {v: cast(quantity as bigint)}]",
          "from: orders, window: {on: at, size: $N min}, group-by: [{k: customer}], aggregate: {v: sum(quantity)}, select: [k, v], late: drop",
          "from: orders, deduplicate: {key: [customer], keep: last, by: at}, select: [{k: customer}, {v: cast(cents as bigint)}], late: drop");

  private static final List<String> ROOTS =
      List.of(
          "from: orders, select: [{k: customer}, {v: cast(quantity as bigint)}]",
          "from: shipments, select: [{k: \"mod(order_id, 3)\"}, {v: cast(order_id as bigint)}]",
          "from: cities, select: [{k: resident}, {v: cast(char_length(city) as bigint)}]",
          "from: accounts, select: [{k: holder}, {v: cast(balance as bigint)}]");

  private record View(String body, int a, int b, int n, boolean isRenamed) {}

  /** View 0 always has a sink, so that the job never ends. */
  private record Draft(List<View> views, Set<Integer> sinks, boolean merges, long order) {
    String yaml() {
      List<String> viewLines = new ArrayList<>();
      for (int index = 0; index < views.size(); index++) {
        View view = views.get(index);
        viewLines.add(
            "  %s: {%s%s}\n"
                .formatted(
                    name(index),
                    view.isRenamed() ? "renamed-from: v" + index + ", " : "",
                    view.body()
                        .replace("$A", name(view.a()))
                        .replace("$B", name(view.b()))
                        .replace("$N", "" + view.n())));
      }
      List<String> sinkLines =
          new ArrayList<>(
              sinks.stream()
                  .sorted()
                  .map(
                      index ->
                          "  s%d: {from: %s, connector: print}\n".formatted(index, name(index)))
                  .toList());
      Collections.shuffle(viewLines, new Random(order));
      Collections.shuffle(sinkLines, new Random(order));
      return Release.withSources(
          (merges ? "" : "max-delay: 0s\n")
              + "views:\n"
              + String.join("", viewLines)
              + "sinks:\n"
              + String.join("", sinkLines));
    }

    private String name(int index) {
      return (views.get(index).isRenamed() ? "w" : "v") + index;
    }
  }

  @TempDir Path folder;

  static LongStream seeds() {
    return Trial.seeds(2);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void whatTheBuildSaysOfAnEditComesTrue(long seed) {
    Random random = new Random(seed * 7919);
    List<View> views =
        new ArrayList<>(
            List.of(
                new View(ROOTS.get(0), 0, 0, 1, false),
                new View(ROOTS.get(1 + random.nextInt(3)), 0, 0, 1, false)));
    while (views.size() < 2 + VIEWS) {
      views.add(view(random, views.size()));
    }
    Draft released =
        new Draft(
            views,
            new HashSet<>(
                List.of(0, views.size() - 1, views.size() - 2, random.nextInt(views.size()))),
            random.nextBoolean(),
            0);
    Release release = Release.run(folder, folder.resolve("data"), released.yaml(), Map.of());

    for (int edit = 0; edit < EDITS; edit++) {
      boolean isHarmless = edit % 2 == 0;
      Draft edited =
          harmless(isHarmless ? harmless(released, random) : any(released, random), random);

      Release.Upgrade upgrade = release.upgradeTo(edited.yaml(), Map.of());

      assertThat(isHarmless && upgrade.comparison().isBreaking())
          .as("%s%nbecame%n%s%n%s", viewsOf(released), viewsOf(edited), upgrade.build().report())
          .isFalse();
    }
  }

  /** Adds a view or a sink, renames a view or changes max-delay, and reorders the spec. */
  private static Draft harmless(Draft draft, Random random) {
    List<View> views = new ArrayList<>(draft.views());
    Set<Integer> sinks = new HashSet<>(draft.sinks());
    int index = random.nextInt(views.size());
    View view = views.get(index);
    switch (random.nextInt(4)) {
      case 0 -> sinks.add(index);
      case 1 -> views.set(index, new View(view.body(), view.a(), view.b(), view.n(), true));
      default -> {
        sinks.add(views.size());
        views.add(
            random.nextInt(3) == 0
                ? new View(view.body(), view.a(), view.b(), view.n(), false)
                : view(random, views.size()));
      }
    }
    return new Draft(views, sinks, random.nextBoolean(), random.nextLong());
  }

  /** Changes a view's number, its inputs or all of it, or removes a sink. */
  private static Draft any(Draft draft, Random random) {
    List<View> views = new ArrayList<>(draft.views());
    Set<Integer> sinks = new HashSet<>(draft.sinks());
    int index = 2 + random.nextInt(views.size() - 2);
    View view = views.get(index);
    switch (random.nextInt(5)) {
      case 0 -> sinks.remove(index);
      case 1 -> views.set(index, view(random, index));
      case 2 ->
          views.set(index, new View(view.body(), random.nextInt(index), view.a(), view.n(), false));
      default ->
          views.replaceAll(
              each ->
                  random.nextBoolean()
                      ? each
                      : new View(each.body(), each.a(), each.b(), each.n() % 3 + 1, false));
    }
    return new Draft(views, sinks, draft.merges(), draft.order());
  }

  private static View view(Random random, int index) {
    return new View(
        BODIES.get(random.nextInt(BODIES.size())),
        Math.max(random.nextInt(index), random.nextInt(index)),
        random.nextInt(index),
        1 + random.nextInt(3),
        false);
  }

  private static String viewsOf(Draft draft) {
    return draft.yaml().substring(Release.withSources("").length());
  }
}
