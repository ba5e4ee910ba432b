package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.explain.Numbering;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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

  @Test
  void anAggregateThatTheOptimizerDropsTakesNoOtherViewsStep() {
    String views =
        """
          first: {from: orders, group-by: [product], aggregate: {n: max(quantity)}}
          again: {from: first, group-by: [product], aggregate: {n: max(n)}}
          last: {from: again, group-by: [n], aggregate: {m: max(product)}}
        """;

    assertThat(steps("streaming", views, "last"))
        .containsExactly("aggregate first", "aggregate last");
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

    assertThat(steps(mode, views, "sizes", "best"))
        .containsExactly(
            "aggregate running",
            "aggregate sizes",
            mode.equals("batch") ? "aggregate best" : "rank best");
  }

  @Test
  void viewsThatComputeTheSameShareAStep() {
    String views =
        """
          second: {from: orders, group-by: [product], aggregate: {n: count(*)}}
          first: {from: orders, group-by: [product], aggregate: {n: count(*)}}
        """;

    assertThat(steps("streaming", views, "second", "first"))
        .containsExactly("aggregate first second");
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

  /** Each as the last word of its kind, and its views. */
  private List<String> steps(String mode, String views, String... printed) {
    StringBuilder spec =
        new StringBuilder("millrace: 1\ninclude: _shop.yaml\nmode: " + mode + "\nviews:\n");
    spec.append(views).append("sinks:\n");
    for (String view : printed) {
      spec.append("  %s: {from: %s, connector: print}\n".formatted(view, view));
    }
    Map<String, String> files = new HashMap<>(SHOP.files());
    files.put("job.yaml", spec.toString());
    Numbering numbering =
        new Run(Build.of(folder, files).interpreted()).param("data", folder).numbering();
    return numbering.explanation().steps().stream()
        .map(step -> numbering.partsOf(step).get(0))
        .filter(step -> KEEPS_ROWS.matcher(step.kind()).matches())
        .map(step -> step.kind().replaceAll(".*-", "") + " " + String.join(" ", step.relations()))
        .toList();
  }
}
