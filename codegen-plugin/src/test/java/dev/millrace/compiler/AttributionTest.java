package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.explain.Explanation;
import dev.millrace.runtime.explain.Numbering;
import dev.millrace.runtime.explain.Step;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each step that keeps rows is its own view's, whatever the optimizer makes of the views. */
class AttributionTest {
  private static final Fixture SHOP = Fixture.read(Fixture.FOLDER.resolve("shop.txt"));
  private static final Pattern KEEPS_ROWS =
      Pattern.compile("(?!local-).*(join|aggregate|rank|deduplicate)");
  private static final String CHAIN =
      """
        per_pair: {from: orders, group-by: [customer, product], aggregate: {n: count(*)}}
        often: {from: per_pair, where: n > 1}
        per_customer: {sql: "SELECT customer, MAX(n) AS n FROM often GROUP BY customer"}
        named: {from: per_customer, join: [{with: customers, on: customer = id}]}
        per_city: {from: named, group-by: [city], aggregate: {n: max(n)}}
      """;
  private static final List<String> STEPS_OF_CHAIN =
      List.of("aggregate per_pair", "aggregate per_customer", "join named", "aggregate per_city");

  private static final int RANDOM_VIEWS = 10;
  private static final List<String> SHAPES =
      List.of(
          "from: $INPUT, group-by: [k], aggregate: {v: max(v + $MARK)}",
          "from: $INPUT, group-by: [k: v], aggregate: {v: max(k + $MARK)}",
          "sql: 'SELECT k, MIN(v + $MARK) AS v FROM $INPUT GROUP BY k'",
          "from: $INPUT, top: {n: 2, per: [k], order-by: [v + $MARK]}",
          "from: $INPUT, as: a, join: [{with: $OTHER, as: b, on: a.k = b.k AND a.v + b.v > $MARK}], select: [a.k, b.v]",
          "from: $INPUT, where: k <> $MARK",
          "union: [$INPUT, $OTHER]");
  private static final Set<Step.Kind> MARKED =
      Set.of(Step.Kind.AGGREGATE, Step.Kind.JOIN, Step.Kind.RANK, Step.Kind.OVER);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"streaming", "batch"})
  void inAChainOfViews(String mode) {
    assertThat(steps(mode, CHAIN, "per_city")).isEqualTo(STEPS_OF_CHAIN);
  }

  @Test
  void otherViewsAndSinksChangeNothing() {
    String other = "  a_first: {from: orders, group-by: [product], aggregate: {n: count(*)}}\n";

    assertThat(steps("streaming", other + CHAIN, "a_first", "often", "per_city"))
        .contains("aggregate a_first")
        .containsSubsequence(STEPS_OF_CHAIN)
        .hasSize(STEPS_OF_CHAIN.size() + 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"streaming", "batch"})
  void anAggregateThatTheOptimizerDropsTakesNoOtherViewsStep(String mode) {
    String views =
        """
          first: {from: orders, group-by: [product], aggregate: {n: max(quantity)}}
          again: {from: first, group-by: [product], aggregate: {n: max(n)}}
          last: {from: again, group-by: [n], aggregate: {m: max(product)}}
        """;

    assertThat(steps(mode, views, "last")).containsExactly("aggregate first", "aggregate last");
  }

  @ParameterizedTest
  @ValueSource(strings = {"streaming", "batch"})
  void aWindowFunctionStaysItsViewsAndOneThatNobodyReadsIsNotInTheWay(String mode) {
    String views =
        """
          running:
            from: orders
            select: [product, price, so_far: count(*) OVER (PARTITION BY product ORDER BY `at`)]
            late: drop
          used: {from: running, select: [twice: so_far + so_far]}
          sizes: {from: used, group-by: [twice], aggregate: {n: count(*)}}
          unread:
            from: shipments
            select: [order_id, so_far: count(*) OVER (ORDER BY `at`)]
            late: drop
          plain: {from: unread, select: [order_id]}
          best: {from: plain, top: {n: 2, per: [order_id], order-by: [order_id]}}
        """;

    // A stream's view keeps the same state whatever is read of it.
    assertThat(steps(mode, views, "sizes", "best"))
        .isEqualTo(
            mode.equals("batch")
                ? List.of("aggregate running", "aggregate sizes", "aggregate best")
                : List.of("aggregate running", "aggregate sizes", "aggregate unread", "rank best"));
  }

  @Test
  void viewsThatComputeTheSameShareAStep() {
    String views =
        """
          second: {from: orders, group-by: [product], aggregate: {n: count(*)}}
          first: {from: orders, group-by: [product], aggregate: {n: count(*)}}
        """;

    assertThat(steps("batch", views, "second", "first")).containsExactly("aggregate first second");
  }

  @Test
  void aRankThatTwoViewsMakeTogetherIsThatOfTheOneThatNumbers() {
    String views =
        """
          totals: {from: orders, group-by: [currency, product], aggregate: {n: count(*)}}
          numbered:
            sql: SELECT *, ROW_NUMBER() OVER (PARTITION BY currency ORDER BY n DESC) AS place FROM totals
          best: {from: numbered, where: place <= 3}
          places: {from: best, group-by: [product], aggregate: {n: count(*)}}
        """;

    assertThat(steps("streaming", views, "places"))
        .containsExactly("aggregate totals", "rank numbered", "aggregate places");
  }

  @ParameterizedTest
  @ValueSource(strings = {"streaming", "batch"})
  void aViewThatASubqueryComputesAgainIsStillThatView(String mode) {
    String views =
        """
          counts: {from: orders, group-by: [next: customer + 1], aggregate: {n: count(*)}}
          found: {sql: "SELECT id FROM customers WHERE id IN (SELECT n FROM counts)"}
        """;

    assertThat(steps(mode, views, "found")).containsExactly("aggregate counts", "join found");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          batch     | union: [many, few, one]
          streaming | union: [many, few, one]
          batch     | from: many, join: [{with: few, on: many.id = few.customer}], select: [many.id]
          """)
  void filtersOfOneInputAreToldApartByTheSideThatTheyAreOn(String mode, String both) {
    String views =
        """
          few: {from: orders, where: quantity < 3}
          many: {from: orders, where: quantity > 5}
          one: {from: orders, where: quantity = 4}
          both: {%s}
        """
            .formatted(both);
    List<Step> steps = numbering(mode, views, "both").explanation().steps();

    Map.of("where: quantity < 3", "few", "where: quantity > 5", "many")
        .forEach(
            (filter, view) ->
                assertThat(steps)
                    .filteredOn(step -> step.details().contains(filter))
                    .extracting(Step::relations)
                    .containsExactly(List.of(view)));
  }

  /** View N puts the number 1000 + N into its step, which is how the test knows whose that is. */
  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void inRandomViewsEachStepIsThatOfTheViewWhoseNumberItHolds(long seed) {
    Random random = new Random(seed);
    StringBuilder views = new StringBuilder("  v0: {from: customers, select: [k: id, v: id]}\n");
    for (int view = 1; view <= RANDOM_VIEWS; view++) {
      String input = "v" + Math.max(0, view - 1 - random.nextInt(2));
      views.append(
          "  v%d: {%s}\n"
              .formatted(view, SHAPES.get(random.nextInt(SHAPES.size())))
              .replace("$INPUT", input)
              .replace("$OTHER", "v" + random.nextInt(view))
              .replace("$MARK", Integer.toString(1000 + view)));
    }
    String[] printed = {"v" + RANDOM_VIEWS, "v" + (RANDOM_VIEWS - 1 - random.nextInt(4))};

    for (String mode : List.of("streaming", "batch")) {
      Explanation plan = numbering(mode, views.toString(), printed).explanation();
      assertThat(plan.steps())
          .filteredOn(step -> MARKED.contains(step.kind()))
          .as("%s%s", views, plan.text())
          .isNotEmpty()
          .allSatisfy(step -> assertThat(step.relations()).containsExactly(markedView(step)));
    }
  }

  static LongStream seeds() {
    return Trial.seeds(2);
  }

  /** The numbers of earlier views can be in its expressions too. */
  private static String markedView(Step step) {
    int mark =
        Pattern.compile("\\b10\\d\\d\\b")
            .matcher(step.details().toString())
            .results()
            .mapToInt(found -> Integer.parseInt(found.group()))
            .max()
            .orElseThrow();
    return "v" + (mark - 1000);
  }

  /** Each as the last word of its kind, and its views. */
  private List<String> steps(String mode, String views, String... printed) {
    Numbering numbering = numbering(mode, views, printed);
    return numbering.explanation().steps().stream()
        .map(step -> numbering.partsOf(step).get(0))
        .filter(step -> KEEPS_ROWS.matcher(step.kind()).matches())
        .map(step -> step.kind().replaceAll(".*-", "") + " " + String.join(" ", step.relations()))
        .toList();
  }

  private Numbering numbering(String mode, String views, String... printed) {
    StringBuilder spec =
        new StringBuilder("millrace: 1\ninclude: _shop.yaml\nmode: " + mode + "\nviews:\n");
    spec.append(views).append("sinks:\n");
    for (String view : printed) {
      spec.append("  %s: {from: %s, connector: print}\n".formatted(view, view));
    }
    Map<String, String> files = new HashMap<>(SHOP.files());
    files.put("job.yaml", spec.toString());
    return new Run(Build.of(folder.resolve(mode), files).interpreted())
        .param("data", folder)
        .numbering();
  }
}
