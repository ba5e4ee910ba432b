package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.nexmark.NexmarkEvents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each query of the Nexmark benchmark, as a spec with no {@code sql} view, plans the stateful
 * operators and gives the final rows that its SQL does on stock Flink. So does the spec that is
 * imported from that SQL.
 */
class NexmarkTest {
  private static final Path QUERIES = Path.of("src/test/nexmark");
  private static final NexmarkEvents EVENTS = NexmarkEvents.sparse(1, 3000);
  private static final String DATABASE = "jdbc:derby:memory:nexmark";

  /** An operator's name, and for a rank its strategy, which decides how much state it keeps. */
  private static final Pattern OPERATOR =
      Pattern.compile("(?m)^[ :+-]*(?:Global)?(\\w+)\\((?:strategy=\\[(\\w+)Strategy)?");

  /** A first phase only buffers rows for the second, and a watermark's steps keep just a time. */
  private static final Set<String> KEEP_NO_ROWS =
      Set.of(
          "Calc",
          "Exchange",
          "LaggingWatermark",
          "LocalGroupAggregate",
          "LocalWindowAggregate",
          "MiniBatchAssigner",
          "Reused",
          "Sink",
          "SteadyWatermark",
          "TableSourceScan",
          "WatermarkAssigner");

  @TempDir static Path data;
  @TempDir Path folder;

  @BeforeAll
  static void generate() throws IOException, SQLException {
    EVENTS.writeTo(data, 1);
    System.setProperty("derby.stream.error.file", "target/derby.log");
    NexmarkEvents.writeLabels(DATABASE + ";create=true");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # query | rows | stateful operators
          q0  | 2760 | ''
          q1  | 2760 | ''
          q2  |   10 | ''
          q3  |   18 | Join
          q4  |    5 | GroupAggregate GroupAggregate Join
          q5  |  183 | WindowAggregate WindowAggregate WindowJoin
          q6  |   55 | GroupAggregate GroupAggregate Join Rank:UpdateFast
          q7  |   58 | IntervalJoin WindowAggregate
          q8  |   42 | WindowAggregate WindowAggregate WindowJoin
          q11 |  183 | WindowAggregate
          q13 | 2350 | LookupJoin
          q14 |  636 | ''
          q15 |    2 | GroupAggregate
          q16 |   24 | GroupAggregate
          q17 |  190 | GroupAggregate
          q18 | 1756 | Deduplicate
          q19 | 1769 | Rank:AppendFast
          q20 |  600 | Join
          q21 | 2267 | ''
          q22 | 2760 | ''
          q23 | 9542 | Join Join
          """)
  void printsTheRowsOfItsSql(String query, int rows, String operators) throws IOException {
    StockJob stock = StockJob.of(sql(query));
    List<String> expected = Run.graph(stock.graph(), printed -> false).rows();
    Run run = run(query);
    Run.Outcome outcome = run.finish();

    assertThat(outcome.rows()).isEqualTo(expected).hasSize(rows);
    assertThat(outcome.tallies()).as("rows dropped as late").isEmpty();
    assertThat(statefulOperators(run.explain()))
        .isEqualTo(statefulOperators(stock.plan()))
        .isEqualTo(operators);
    Run imported = imported(sql(query));
    assertThat(imported.finish().rows()).isEqualTo(expected);
    // The SQL of query 6 groups in one view and ranks in the next, and that rank keeps all rows.
    assertThat(statefulOperators(imported.explain()))
        .isEqualTo(query.equals("q6") ? operators.replace("UpdateFast", "Retract") : operators);
  }

  /**
   * Flink 2.2.1 takes a first row by two keys for final, and so prints a better bid without
   * retracting the one before. Its final rows are the last for each auction, as in an upsert sink.
   */
  @Test
  void q9PrintsTheLastRowThatItsSqlGivesForEachAuction() throws IOException {
    StockJob stock = StockJob.of(sql("q9"));
    List<String> changes = Run.graph(stock.graph(), printed -> false).changes();
    Map<String, String> last = new HashMap<>();
    changes.forEach(
        change -> last.put(change.substring(change.indexOf('['), change.indexOf(',')), change));
    Run run = run("q9");

    assertThat(changes).hasSizeGreaterThan(last.size()).noneMatch(change -> change.contains("-U["));
    assertThat(run.finish().rows())
        .isEqualTo(new Run.Outcome(List.copyOf(last.values()), List.of()).rows())
        .isEqualTo(imported(sql("q9"), "is taken back").finish().rows())
        .hasSize(179);
    assertThat(statefulOperators(run.explain()))
        .isEqualTo(statefulOperators(stock.plan()))
        .isEqualTo("Join Rank:AppendFast");
  }

  @Test
  void q10WritesFilesInWhichFlinkFindsTheRowsOfItsSql() throws IOException {
    Path stockFiles = folder.resolve("stock");
    Path ownFiles = folder.resolve("own");
    StockJob stock = StockJob.of(sql("q10").replace("${archive}", stockFiles.toString()));
    Run.graph(stock.graph(), printed -> false);
    Run run = run("q10").param("archive", ownFiles);
    run.finish();

    Path importedFiles = folder.resolve("imported-archive");
    imported(sql("q10")).param("archive", importedFiles).finish();

    assertThat(archived(ownFiles))
        .isEqualTo(archived(stockFiles))
        .isEqualTo(archived(importedFiles))
        .hasSize(EVENTS.bidCount());
    assertThat(statefulOperators(run.explain()))
        .isEqualTo(statefulOperators(stock.plan()))
        .isEmpty();
  }

  /**
   * Which window a bid falls into depends on the wall clock, but a bidder's total over all windows
   * does not. Stock Flink never closes the window that is open when the input ends, so its job
   * watches the file for ever, and is cancelled once it has counted every bid.
   */
  @Test
  void q12CountsEachBidOnceInWindowsOfTheWallClock() throws IOException {
    StockJob stock =
        StockJob.of(
            tables()
                + "ALTER TABLE bids SET ('source.monitor-interval' = '1h');\n"
                + read("q12.sql"));
    Run run = run("q12");

    assertThat(totalsOfBidders(run::finish))
        .isEqualTo(totalsOfBidders(() -> Run.graph(stock.graph(), NexmarkTest::hasEveryBid)))
        .isEqualTo(
            totalsOfBidders(imported(sql("q12"), "is emitted, where Flink drops it")::finish));
    assertThat(statefulOperators(run.explain()))
        .isEqualTo(statefulOperators(stock.plan()))
        .isEqualTo("WindowAggregate");
  }

  private Run run(String query) throws IOException {
    String spec = read(query + ".yaml");
    assertThat(spec).contains("mode: streaming").doesNotContain("sql:");
    Build build =
        Build.of(folder, Map.of("_nexmark.yaml", read("_nexmark.yaml"), query + ".yaml", spec));
    Run run =
        new Run(build.interpreted()).parallelism(2).param("data", data).param("database", DATABASE);
    PlainWords.check(run.param("archive", folder).numbering());
    return run;
  }

  /** The job that is imported from a script, which needs no {@code sql} view either. */
  private Run imported(String script, String... announced) {
    Imported imported = Imported.ofScript(folder.resolve("imported"), script).succeeded();
    assertThat(imported.spec()).doesNotContain("sql:");
    Stream.of(announced).forEach(difference -> assertThat(imported.report()).contains(difference));
    return new Run(imported.pipeline()).parallelism(2);
  }

  private static String sql(String query) throws IOException {
    return tables() + read(query + ".sql").replace("${database}", DATABASE);
  }

  private static String tables() throws IOException {
    return read("_nexmark.sql").replace("${data}", data.toString());
  }

  private static String read(String file) throws IOException {
    return Files.readString(QUERIES.resolve(file));
  }

  /** The rows that stock Flink reads from a folder that query 10 wrote. */
  private static List<String> archived(Path files) throws IOException {
    String script =
        sql("q10")
            .replace("${archive}", files.toString())
            .replaceFirst("(?s)INSERT.*", "SELECT * FROM archive;");
    return Run.graph(StockJob.of(script).graph(), printed -> false).rows();
  }

  /** Runs query 12, and adds up each bidder's windows. */
  private static Map<Long, Long> totalsOfBidders(Supplier<Run.Outcome> job) {
    Instant start = Instant.now();
    List<BidCount> counts = BidCount.in(job.get());
    Instant end = Instant.now();

    assertThat(counts.stream().map(count -> List.of(count.start(), count.bidder())))
        .doesNotHaveDuplicates();
    Map<Long, Long> totals = new TreeMap<>();
    for (BidCount count : counts) {
      assertThat(count.start()).isBefore(end);
      assertThat(count.end()).isAfter(start).isEqualTo(count.start().plusSeconds(10));
      totals.merge(count.bidder(), count.bids(), Long::sum);
    }
    return totals;
  }

  private static boolean hasEveryBid(Run.Outcome printed) {
    return BidCount.in(printed).stream().mapToLong(BidCount::bids).sum() >= EVENTS.bidCount();
  }

  private static String statefulOperators(String plan) {
    return OPERATOR
        .matcher(plan)
        .results()
        .map(found -> found.group(1) + (found.group(2) == null ? "" : ":" + found.group(2)))
        .filter(operator -> !KEEP_NO_ROWS.contains(operator))
        .sorted()
        .collect(joining(" "));
  }

  /** A row of query 12. */
  private record BidCount(Instant start, Instant end, long bidder, long bids) {
    static List<BidCount> in(Run.Outcome printed) {
      return printed.rows().stream()
          .map(row -> row.substring(row.indexOf('[') + 1, row.length() - 1).split(", ", -1))
          .map(
              cells ->
                  new BidCount(
                      instant(cells[0]),
                      instant(cells[1]),
                      Long.parseLong(cells[2]),
                      Long.parseLong(cells[3])))
          .toList();
    }

    private static Instant instant(String text) {
      return LocalDateTime.parse(text).toInstant(ZoneOffset.UTC);
    }
  }
}
