package dev.millrace.compiler.checked;

import static dev.millrace.compiler.checked.Engine.failure;
import static dev.millrace.compiler.checked.Engine.rows;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.table.api.Table;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs sums, averages and variances as jobs. */
@ExtendWith(MiniClusterExtension.class)
class AggregatesTest {
  private static final String NINE_E37 = "9" + "0".repeat(37);

  private static final String ROWS =
      """
      SELECT g, n, i, b, CAST(NULLIF(big, '') AS DECIMAL(38, 0)) AS big FROM (VALUES
        ('small', 1, 1, 1, '1'),
        ('small', 2, 2, 2, '2'),
        ('large', 1, 2000000000, 9000000000000000001, '9e37'),
        ('large', 2, 2000000000, 9000000000000000002, '9e37'),
        ('large', 3, CAST(NULL AS INT), CAST(NULL AS BIGINT), '1'),
        ('cancels', 1, 1000000001, 9000000000000000001, '9e37'),
        ('cancels', 2, 1000000002, 9000000000000000002, '9e37'),
        ('cancels', 3, 1000000003, -9000000000000000000, '-9e37'),
        ('cancels', 4, 1000000004, -9000000000000000000, '-9e37'),
        ('cancels', 5, 1000000005, 4, '7')
      ) AS v (g, n, i, b, big)\
      """;

  private static Engine engine(RuntimeExecutionMode mode) {
    return new Engine(mode).with("t", ROWS);
  }

  @Test
  void stockFlinkTruncatesWrapsAndStartsAnew() {
    // The decimal sum is 1 or NULL, by the order in which the rows arrive.
    Engine engine = engine(RuntimeExecutionMode.BATCH);

    assertThat(
            rows(
                engine.stock(
                    "SELECT g, AVG(i), SUM(i), SUM(b), COALESCE(SUM(big), 1), VAR_POP(CAST(i AS DOUBLE)) = 0.25 FROM t WHERE g <> 'cancels' OR n < 3 GROUP BY g")))
        .containsExactlyInAnyOrder(
            "small, 1, 3, 3, 3, true",
            "large, -147483648, -294967296, -446744073709551613, 1, false",
            "cancels, 1000000001, 2000000003, -446744073709551613, 1, false");
  }

  @ParameterizedTest
  @EnumSource(names = {"BATCH", "STREAMING"})
  void wholeNumbersAreSummedAndAveragedExactly(RuntimeExecutionMode mode) {
    String query =
        """
        SELECT g, AVG(i), SUM(i), AVG(b), VAR_POP(i), STDDEV_SAMP(i), SUM(DISTINCT i),
          SUM(b) FILTER (WHERE n IN (1, 3)), AVG(i) FILTER (WHERE n > 9), AVG(DISTINCT b)
        FROM t GROUP BY g\
        """;

    assertThat(rows(engine(mode).checked(query)))
        .containsExactlyInAnyOrder(
            "small, 1.5, 3, 1.5, 0.25, " + Math.sqrt(0.5) + ", 3, 1, null, 1.5",
            "large, 2.0E9, 4000000000, 9.0E18, 0.0, 0.0, 2000000000, 9000000000000000001, null, 9.0E18",
            "cancels, 1.000000003E9, 5000000015, 1.4, 2.0, "
                + Math.sqrt(2.5)
                + ", 5000000015, 1, null, 2.25E18");
  }

  @Test
  void aTotalThatFitsIsRightEvenIfPartsOfItOverflow() {
    String query =
        """
        SELECT SUM(b), SUM(big), AVG(big), SUM(big) FILTER (WHERE n <> 3),
          SUM(DISTINCT big) FILTER (WHERE n IN (1, 5)), VAR_POP(b) FILTER (WHERE n < 3)
        FROM t WHERE g = 'cancels'\
        """;
    String nearly = NINE_E37.substring(0, 37) + "7";

    assertThat(rows(engine(RuntimeExecutionMode.BATCH).checked(query)))
        .containsExactly("7, 7, 1.400000, " + nearly + ", " + nearly + ", 0.25");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BATCH     | SUM(b)           | a SUM of 18000000000000000003 does not fit BIGINT
          STREAMING | SUM(b)           | a SUM of 18000000000000000003 does not fit BIGINT
          BATCH     | SUM(big)         | a SUM of 180000000000000000000000000000000000001 does not fit DECIMAL(38, 0)
          STREAMING | SUM(big) FILTER (WHERE n < 3) | a SUM of 180000000000000000000000000000000000000 does not fit DECIMAL(38, 0)
          BATCH     | SUM(DISTINCT b)  | cannot cast 18000000000000000003 to BIGINT
          BATCH     | SUM(DISTINCT big - n) | a SUM of the absolute values under DISTINCT does not fit DECIMAL(38, 0)
          BATCH     | SUM(b) OVER (ORDER BY n) | a SUM of 18000000000000000003 does not fit BIGINT
          """)
  void aTotalThatDoesNotFitStopsTheJob(RuntimeExecutionMode mode, String total, String message) {
    Table table = engine(mode).checked("SELECT " + total + " FROM t WHERE g = 'large'");

    assertThat(failure(table)).isEqualTo("view 'totals': " + message);
  }

  @Test
  void aSlidingFrameIsExact() {
    String query =
        """
        SELECT n, AVG(b) OVER w, SUM(i) OVER w, SUM(big) OVER (ORDER BY n ROWS BETWEEN 9 PRECEDING AND 9 FOLLOWING)
        FROM t WHERE g = 'cancels' WINDOW w AS (ORDER BY n ROWS 1 PRECEDING)\
        """;

    assertThat(rows(engine(RuntimeExecutionMode.BATCH).checked(query)))
        .containsExactlyInAnyOrder(
            "1, 9.0E18, 1000000001, 7",
            "2, 9.0E18, 2000000003, 7",
            "3, 1.0, 2000000005, 7",
            "4, -9.0E18, 2000000007, 7",
            "5, -4.5E18, 2000000009, 7");
  }

  @Test
  void aUnionOfSumsAndAveragesKeepsTheFraction() {
    Engine engine =
        engine(RuntimeExecutionMode.BATCH)
            .with("u", "SELECT * FROM (VALUES (1.5), (1.0)) AS v (d)");
    String query = "SELECT SUM(d) FROM u UNION ALL SELECT AVG(d) FROM u";

    assertThat(rows(engine.stock(query))).containsExactlyInAnyOrder("2.5", "1.3");
    assertThat(rows(engine.checked(query))).containsExactlyInAnyOrder("2.500000", "1.250000");
  }

  @Test
  void retractedRowsLeaveNoTrace() {
    // Each key's large value is retracted when its smaller one arrives.
    String query =
        """
        WITH least_of AS (
          SELECT k, MIN(b) AS b FROM (VALUES
            (1, 9000000000000000001), (2, 1), (1, 2), (3, 8000000000000000003), (3, 3)) AS v (k, b)
          GROUP BY k)
        SELECT AVG(b), SUM(b), VAR_SAMP(b), SUM(b * 1000000.0), AVG(b * 1000000.0) FROM least_of\
        """;

    assertThat(rows(engine(RuntimeExecutionMode.STREAMING).checked(query)))
        .containsExactly("2.0, 6, 1.0, 6000000.0, 2000000.000000");
  }
}
