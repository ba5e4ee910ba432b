package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.diagram.RandomDiagrams;
import dev.millrace.compiler.lock.LockMain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pages, opened from disk in a browser. {@code -Dmillrace.screenshots=DIR} keeps pictures. */
@Tag("chromium")
class ReportPagesTest {
  private static final String QUERY_1 = "frequent-returners";
  private static final int SUBJECTS = Integer.getInteger("millrace.views", 100) / 10;

  @TempDir static Path folder;
  private static Reported report;
  private static Browser browser;

  @BeforeAll
  static void start() throws Exception {
    Map<String, String> files =
        new HashMap<>(Reported.samples("_tpcds", QUERY_1, "orders", "sales"));
    files.putAll(Reported.awkward());
    files.put("large.yaml", LargeSpec.of(SUBJECTS));
    report = Reported.of(folder, files);
    browser = new Browser(folder);
  }

  @AfterEach
  void nothingWasThrownOrRefused() {
    assertThat(browser.complaints()).isEmpty();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void theIndexLeadsToEachPipelineAndBack() throws IOException {
    browser.open(report.root().resolve("index.html"), "");
    screenshots("index");

    assertThat(browser.each(".card h2", "e.innerText"))
        .containsExactlyInAnyOrder(QUERY_1, "orders", "sales", "large", Reported.AWKWARD);
    assertThat(browser.each(".card img", "e.naturalWidth > 0")).containsOnly("true");
    browser.click(".card:has([href^='%']) img");
    assertThat(browser.text("h1")).isEqualTo(Reported.AWKWARD);
    browser.click(".home");
    assertThat(browser.text("h1")).isEqualTo("shop");
  }

  @Test
  void aBoxShowsItsColumnsItsYamlAndItsJava() throws IOException {
    browser.open(report.page(QUERY_1), "");
    browser.click(box("relation/store_thresholds") + " .name");
    screenshots("box");

    assertThat(browser.each("#details .columns td", "e.innerText"))
        .containsExactly("store_key", "BIGINT", "threshold", "DECIMAL(38, 6)");
    assertThat(browser.text("#details .yaml"))
        .isEqualTo(
            """
            store_thresholds:
              from: customer_returns
              group-by: [store_key]
              aggregate:
                threshold: avg(returned) * 1.2\
            """);
    assertThat(browser.text("#details .java"))
        .contains("public record StoreThresholds(", ".groupBy(CustomerReturns.STORE_KEY)");
    assertThat(browser.text("#details")).contains("frequent-returners.yaml:22");
    browser.press("w");
    screenshots("wide");
    assertThat(browser.each(".java", "e.scrollWidth <= e.clientWidth")).containsExactly("true");

    browser.click(box("sink/customers") + " .far");
    assertThat(browser.text("#details .java"))
        .startsWith("private static TablePipeline writeCustomers(");
  }

  @Test
  void thresholdIsTracedToTheReturnedAmount() throws IOException {
    browser.open(report.page(QUERY_1), "");
    browser.click(box("relation/store_thresholds") + " [data-column=threshold]");
    screenshots("lineage");

    assertThat(litColumns())
        .containsExactly(
            "relation/store_returns sr_return_amt",
            "relation/customer_returns returned",
            "relation/store_thresholds threshold");
    assertThat(browser.each(".arrow.lit", "e.dataset.from"))
        .containsExactly("relation/store_returns", "relation/customer_returns");
    assertThat(browser.each(".path p", "e.innerText"))
        .containsExactly("= avg(returned) * 1.2", "= sum(sr_return_amt)", "read from the source");
    assertThat(browser.text(".decided")).isEqualTo("frequent_returners is filtered by threshold");
  }

  @Test
  void aSinksColumnIsTracedThroughSql() throws IOException {
    browser.open(report.page("large"), "#box=sink/returns_regions&column=total");
    screenshots("large-lineage");

    assertThat(litColumns())
        .contains("relation/returns_small gross", "relation/returns amount", "relation/returns tax")
        .hasSize(11)
        .allMatch(column -> column.contains("/returns"));
    assertThat(browser.each(".box.lit", Geometry.IS_IN_VIEW)).containsOnly("true");
  }

  @Test
  void theKeyboardFollowsQuery1FromItsScansToItsLimit() throws IOException {
    browser.open(report.page(QUERY_1), "");
    browser.press("p");
    int steps = browser.each("#plan .box", "e.dataset.id").size();
    List<String> read = new ArrayList<>();
    for (int number = 1; number <= steps; number++) {
      browser.press("]");
      assertThat(browser.text(".selected .number")).isEqualTo(Integer.toString(number));
      assertThat(browser.each(".selected", Geometry.IS_IN_VIEW)).containsExactly("true");
      read.add(browser.text("#details"));
      if (number == 3) {
        screenshots("step");
      }
    }

    assertThat(read.get(0)).contains("Read ");
    assertThat(String.join("\n", read))
        .containsSubsequence("4 of 20 columns", "sr_return_amt", "store_thresholds", "100");
    assertThat(read.get(steps - 1)).contains("customers");
  }

  @Test
  void theKeyboardReachesBoxesAndColumns() {
    browser.open(report.page("orders"), "");
    browser.press(Browser.TAB.repeat(6));
    assertThat(browser.each(":focus", "e.dataset.id")).containsExactly("relation/order_lines");

    browser.press(Browser.RIGHT);
    assertThat(browser.text("#details h2")).isEqualTo("orders");
    browser.press(Browser.ENTER + Browser.TAB.repeat(6) + Browser.ENTER);
    assertThat(litColumns())
        .containsExactly(
            "relation/order_lines price",
            "relation/order_lines quantity",
            "relation/orders amount");
    assertThat(browser.each(".trace .links a", "e.innerText"))
        .containsExactlyInAnyOrder("every_order.amount", "running_totals.amount");

    browser.press(Browser.ESCAPE);
    assertThat(litColumns()).isEmpty();
    browser.back();
    assertThat(litColumns()).hasSize(3);
  }

  @Test
  void searchFindsColumnsThatNoBoxListsAndChineseNames() throws IOException {
    browser.open(report.page(QUERY_1), "");
    browser.press("/RETURN_T");
    screenshots("search");
    assertThat(browser.each(".found a", "e.firstChild.data"))
        .startsWith("sr_return_time_sk", "sr_return_tax");
    browser.press(Browser.DOWN + Browser.DOWN + Browser.ENTER);
    assertThat(browser.text(".trace h3")).startsWith("Where sr_return_tax comes from");
    assertThat(browser.text(".others.lit")).isEqualTo("and 16 more");

    browser.open(report.page(Reported.AWKWARD), "");
    browser.press("/总额" + Browser.ENTER);
    assertThat(litColumns()).containsExactly("relation/订单 金额", "relation/地区汇总 总额");
    browser.press("/no such thing");
    assertThat(browser.text("#details")).isEqualTo("No matches");
  }

  @Test
  void aDiagramZoomsAndPans() {
    browser.open(report.page("sales"), "");
    String sales = box("relation/sales");
    double width = Geometry.measure(browser, sales, "width");
    double left = Geometry.measure(browser, sales, "left");

    browser.drag(sales, 70, 20);
    assertThat(Geometry.measure(browser, sales, "left") - left).isBetween(69.0, 71.0);
    assertThat(browser.each(".selected", "e")).as("selected by dragging").isEmpty();
    browser.press("+");
    assertThat(Geometry.measure(browser, sales, "width") / width).isBetween(1.29, 1.31);
    browser.click("[data-key='0']");
    assertThat(Geometry.measure(browser, sales, "left")).isEqualTo(left);
  }

  @Test
  void stateThatGrowsIsMarkedAndStateThatExpiresIsNot() throws IOException {
    browser.open(report.page(Reported.AWKWARD), "");

    assertThat(browser.each("#flow .is-grows", "e.dataset.id")).contains("relation/地区汇总");
    assertThat(browser.each("#flow .box:not(.is-grows) .mark", "e.textContent"))
        .anyMatch(mark -> mark.contains("7"));
    browser.click(box("relation/地区汇总") + " .name");
    screenshots("state");
    assertThat(browser.text("#details .pill.grows")).isEqualTo("state grows without bound");
  }

  @Test
  void whatChangedSinceTheLockIsShownEvenIfItFailsTheBuild(@TempDir Path project)
      throws IOException {
    Fixture versions = Fixture.read(Fixture.FOLDER.resolve("report/locked.txt"));
    Build.write(project, Map.of("job.yaml", versions.get("released")));
    assertThat(LockMain.lock(Build.request(project, true), "", new Messages())).isTrue();
    browser.open(Reported.of(project, Map.of()).page("job"), "");
    assertThat(browser.each("#details header .pill", "e.innerText")).contains("as locked");
    assertThat(browser.each(".changes, .is-changed, .is-breaks", "e")).isEmpty();

    Map<String, String> edited = Map.of("job.yaml", versions.get("edited"));
    assertThat(Build.of(project, edited).report()).contains("[breaking-change]");
    browser.open(Reported.of(project, edited).page("job"), "");
    screenshots("changes");
    assertThat(browser.each(".is-breaks", "e.dataset.id")).containsExactly("relation/totals");
    assertThat(browser.each(".is-changed", "e.dataset.id"))
        .contains("sink/lines")
        .doesNotContain("relation/buyers");
    assertThat(
            browser.each(".changes li", "e.firstChild.innerText + ' ' + e.children[1].innerText"))
        .contains("totals state: incompatible", "counts state: dropped", "lines extended");

    browser.click(".changes a");
    assertThat(browser.text("#details h2")).isEqualTo("totals");
    assertThat(browser.text(".changes"))
        .containsIgnoringCase("max(price)")
        .doesNotContain("counts");
  }

  @Test
  void textStaysText() {
    browser.open(report.page(Reported.AWKWARD), "");
    assertThat(browser.text("#details .description"))
        .contains("</template></script><script>document.title = \"broken\"</script> & <b>bold</b>");
    browser.click(box("relation/订单") + " .name");
    List<String> columns = browser.each("#details .columns a", "e.textContent");

    assertThat(columns).contains("\"><img src=x onerror=alert(1)>", "a&b=c #d%20+", "__proto__");
    for (int row = 1; row <= columns.size(); row++) {
      browser.click("#details .columns tr:nth-child(" + row + ") a");
      assertThat(browser.text(".trace h3 code")).isEqualTo(columns.get(row - 1));
    }
    assertThat(browser.each("body :is(img, b, i, style, script)", "e.localName"))
        .containsExactly("script");
  }

  @Test
  void theThemeFollowsTheSystemUntilItIsSwitched() {
    browser.open(report.page("orders"), "");
    browser.prefer("dark");
    assertThat(Geometry.lightness(browser, ".box .body")).isLessThan(0.1);
    browser.click("#theme");
    assertThat(Geometry.lightness(browser, ".box .body")).isGreaterThan(0.9);
    browser.run("sessionStorage.clear()");
    browser.prefer("light");
  }

  @ParameterizedTest
  @ValueSource(strings = {QUERY_1, "orders", "large", Reported.AWKWARD})
  void noBoxOverlapsAnotherAndNoTextIsClipped(String pipeline) throws IOException {
    for (String diagram : List.of("flow", "plan")) {
      browser.open(report.page(pipeline), "#" + diagram);
      screenshots(pipeline + "-" + diagram);
      assertThat(Geometry.faults(browser, "#" + diagram)).isEmpty();
      browser.press("-".repeat(6));
      assertThat(Geometry.faults(browser, "#" + diagram)).as("from afar").isEmpty();

      browser.open(report.root().resolve(pipeline).resolve(diagram + ".svg"), "");
      assertThat(Geometry.faults(browser, "svg")).as("in its file").isEmpty();
    }
  }

  @Test
  void norDoTheyInRandomDiagrams() throws IOException {
    for (int seed = 0; seed < 12; seed++) {
      String drawn = new RandomDiagrams(new Random(seed)).next().file();
      browser.open(Files.writeString(folder.resolve("random.svg"), drawn), "");
      assertThat(Geometry.faults(browser, "svg")).as("with the seed %d", seed).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void allTextStandsOutFromWhatIsBehindIt(String scheme) {
    browser.prefer(scheme);
    for (String file : List.of("flow.svg", "plan.svg")) {
      browser.open(report.root().resolve(Reported.AWKWARD).resolve(file), "");
      assertThat(Geometry.lightness(browser, ".paper") > 0.5).isEqualTo(scheme.equals("light"));
      assertThat(Geometry.faintTexts(browser)).isEmpty();
    }
    browser.prefer("light");
  }

  /** The time is for a person to read, since it depends on the machine. */
  @Test
  void aHundredViewsAreAllDrawn() {
    browser.open(report.page("large"), "");
    System.err.printf(
        "The large page opened in %.0f ms%n", browser.run("return performance.now()").asDouble());

    assertThat(browser.each("#flow .box.view", "e.dataset.id")).hasSize(10 * SUBJECTS);
  }

  private static String box(String id) {
    return ".box[data-id='" + id + "']";
  }

  private static List<String> litColumns() {
    return browser.each(".column.lit", "e.closest('.box').dataset.id + ' ' + e.dataset.column");
  }

  private static void screenshots(String name) throws IOException {
    for (String scheme : List.of("dark", "light")) {
      browser.prefer(scheme);
      browser.screenshot(name + "-" + scheme);
    }
  }
}
