package dev.millrace.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code bin/job} does with good and bad data, in a project that is built once. */
class JobIT {
  @TempDir static Path temp;
  private static UserProject project;

  @BeforeAll
  static void build() throws Exception {
    UserProject.fromTests(temp.resolve("functions"), "functions").maven("install").withStatus(0);
    project = UserProject.fromTests(temp.resolve("jobs"), "jobs").withReadmePom();
    project.addDependency("dev.millrace.it", "functions", "1");
    project.maven("package").withStatus(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shouted", "streamed"})
  void aBadRecordStopsABatchOrAStreamOnceAndIsLocated(String pipeline) throws Exception {
    String input = payments("bad.csv", "ann,1", "bob,12x");

    Outcome run = project.job("run", pipeline, "--fresh", "--param", input);

    assertThat(run.withStatus(1).err())
        .containsOnlyOnce("bad.csv, line 3: column 'cents': '12x'")
        .doesNotContain("\tat ")
        .doesNotContainPattern("(?i)retr(y|ie)|restart");
  }

  @Test
  void aSumThatOverflowsNamesItsView() throws Exception {
    String input = payments("sum.csv", "ann," + Long.MAX_VALUE, "ann,1");

    Outcome run = project.job("run", "to-files", "--param", input, "--param", "output=overflowed");

    assertThat(run.withStatus(1).err())
        .contains("totals_by_payer", "BIGINT")
        .doesNotContain("\tat ");
  }

  @Test
  void aProductThatOverflowsNamesItsView() throws Exception {
    Outcome run =
        project.job("run", "streamed", "--fresh", "--param", payments("big.csv", "ann,4000000000"));

    assertThat(run.withStatus(1).out()).isEmpty();
    assertThat(run.err()).containsOnlyOnce("squares").contains("4000000000");
  }

  @Test
  void aSecondRunIntoOneFolderNamesIfExistsAndChangesNothing() throws Exception {
    String input = payments("good.csv", "ann,1", "bob,2", "ann,3");
    String[] command = {"run", "to-files", "--param", input, "--param", "output=twice"};
    project.job(command).withStatus(0);
    Map<Path, FileTime> written = project.timesBelow("twice");

    assertThat(project.job(command).withStatus(1).err()).contains("if-exists", "twice");

    assertThat(project.timesBelow("twice")).isEqualTo(written);
    assertThat(CsvFolder.rows(project.file("twice"), "payer,cents"))
        .containsExactlyInAnyOrder("ann,4", "bob,2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Asia/Tokyo", "America/Los_Angeles"})
  void daysAreThoseOfUtcInAnyZoneAndEveryRowIsAccountedFor(String zone) throws Exception {
    project.write(
        "visits.csv",
        """
        pages,seen
        1,2024-03-10T00:30:00Z
        2,2024-03-11T07:30:00+08:00
        many,2024-03-10T23:40:00Z
        0,2024-03-10T23:50:00Z
        4,2024-03-11T00:30:00Z
        8,2024-03-10T12:00:00Z
        """);

    Outcome run =
        project
            .job(Map.of("TZ", zone), "run", "daily", "--param", "input=visits.csv")
            .withStatus(0);

    assertThat(run.lines())
        .filteredOn(line -> line.startsWith("days>"))
        .containsExactly(
            "days> +I[2024-03-10T00:00, 2024-03-11T00:00, 3]",
            "days> +I[2024-03-11T00:00, 2024-03-12T00:00, 4]");
    assertThat(run.err().lines().skip(1))
        .containsExactly(
            "  6 rows in from visits",
            "  2 rows out to days",
            "  2 rows out to rejects",
            "  2 rejected in visits",
            "  1 dropped as late in days");
  }

  @Test
  void aFunctionOfADependencyRunsAndIsInTheJobJar() throws Exception {
    Outcome run = project.job("run", "shouted", "--param", payments("one.csv", "ann,1"));

    assertThat(run.withStatus(0).lines()).isEqualTo(List.of("out> +I[ANN!, 1]"));
    assertThat(project.entriesOf("target/my-pipelines-job.jar")).contains("library/Shout.class");
  }

  /** Writes a file of payments, and returns the param that names it. */
  private static String payments(String file, String... rows) throws IOException {
    project.write(file, "payer,cents\n" + String.join("\n", rows) + "\n");
    return "input=" + file;
  }
}
