package dev.millrace.benchmarks.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RaceTest {
  private final List<String> turns = new ArrayList<>();

  @TempDir Path folder;

  @Test
  void contestantsTakeTurns() throws InterruptedException {
    race("q1", "", entrant("millrace", "+I[1]", 1, 1), entrant("stock", "+I[1]", 1, 1)).run(2);

    assertThat(turns).containsExactly("millrace", "stock", "millrace", "stock");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          result> +I[a, 0.333333]         | +I[a, 0.3333333333]     | true
          +I[a, 1];-U[a, 1];+U[a, 2]      | 2> +I[a, 2]             | true
          digest> 1 rows a;digest> 2 rows 1 | digest> 3 rows b      | true
          +I[a, 0.333333]                 | +I[a, 0.333336]         | false
          +I[a, 1]                        | +I[a, null]             | false
          +I[a];+I[b]                     | +I[b];+I[a]             | false
          +I[a]                           | +I[a];+I[a]             | false
          digest> 3 rows a                | digest> 3 rows b        | false
          +I[a]                           | no row                  | false
          digest> 0 rows 0                | digest> 0 rows 0        | false
          """)
  void aPeerWithOtherRowsFailsAndHasNoTime(String own, String peers, boolean same)
      throws InterruptedException {
    Result result = race("q1", "", entrant("millrace", own, 1), entrant("stock", peers, 1)).run(1);

    assertThat(result.samples().containsKey("stock")).isEqualTo(same);
    assertThat(result.failures().containsKey("stock")).isEqualTo(!same);
  }

  @Test
  void theTablesHaveMediansAndMeansOfEachWorkloadsNewestResult() throws Exception {
    ResultFile file = new ResultFile(folder.resolve("results.jsonl"));
    file.add(timed("q1", "tuned on", 9, 9, 9).run(3));
    file.add(timed("q1", "tuned on", 5, 4, 1).run(3));
    file.add(timed("q2", "tuned on", 1, 1, 1).run(3));
    file.add(timed("q3", "held out", 16, 16, 16).run(3));

    assertThat(new Tables(file.of("batch")).text())
        .contains("| q1 | tuned on | 1 | 4.00 (1.00–5.00) | 8.00 (8.00–8.00) | 2.00× |")
        .contains("| tuned on | stock | 2 | 4.00× | 2.00× |")
        .contains("| held out | stock | 1 | 0.50× | 0.50× |")
        .contains("| all | stock | 3 | 2.00× | 0.50× |")
        .doesNotContain("9.00");
  }

  @Test
  void aProcessIsTimedToItsFirstRowAndToItsEnd() throws Exception {
    Timing timing = new Command(List.of("sh", "-c", "sleep 0.2; echo '+I[1]'")).time(folder);

    assertThat(timing.secondsUntil(Rows::isChange)).isGreaterThan(0.2);
    assertThat(timing.seconds()).isGreaterThan(0.2);
    assertThat(timing.peakMebibytes()).isBetween(0.01, 100.0);
  }

  @Test
  void aProcessThatFailsHasNoTime() {
    assertThatThrownBy(() -> new Command(List.of("sh", "-c", "echo why >&2; exit 3")).time(folder))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("status 3", "why");
  }

  private Race timed(String workload, String group, double... seconds) {
    return race(
        workload, group, entrant("millrace", "+I[1]", seconds), entrant("stock", "+I[1]", 8, 8, 8));
  }

  private static Race race(String workload, String group, Race.Entrant... entrants) {
    return new Race(new Race.Title("batch", group, workload, 1), List.of(entrants));
  }

  private Race.Entrant entrant(String name, String output, double... seconds) {
    return new Race.Entrant(
        name,
        round -> {
          turns.add(name);
          return new Race.Finish(
              new Sample(seconds[round], Double.NaN, seconds[round], Double.NaN),
              Optional.of(Rows.in(List.of(output.split(";", 0)), true)));
        });
  }
}
