package dev.millrace.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** YAML tests in a project with the README's POM, as they are edited without {@code mvn clean}. */
class TestsIT {
  private static final String TESTS = "src/test/pipelines/doubled.test.yaml";

  private static final String SPEC =
      """
      millrace: 1
      sources:
        numbers: {connector: datagen, columns: {n: INT}}
      views:
        doubled: {from: numbers, select: [twice: n * 2]}
      sinks:
        out: {from: doubled, connector: print}
      """;

  private static final String WRONG =
      """
      tests:
        a number is doubled:
          given: [numbers: rows.csv]
          expect:
            out:
              rows:
                - {twice: 5} # Of the only row.
      """;

  /** The POM sets no option of the JVM, and this may run before any test of a pipeline. */
  private static final String PLANNER_TEST =
      """
      package demo;
      class PlannerTest {
        @org.junit.jupiter.api.Test
        void onlyCalcitesEstimatesHaveNoAssertions() {
          org.junit.jupiter.api.Assertions.assertTrue(
              getClass().desiredAssertionStatus()
                  && !org.apache.calcite.rel.metadata.RelMdUtil.class.desiredAssertionStatus());
        }
      }
      """;

  private UserProject project;

  @BeforeEach
  void create(@TempDir Path root) throws IOException {
    project = new UserProject(root).withReadmePom();
    project.write("src/main/pipelines/doubled.yaml", SPEC);
    project.write("src/test/pipelines/rows.csv", "n\n2\n");
    project.write(TESTS, WRONG);
  }

  @Test
  void aTestFailsIsUpdatedIsCheckedAgainAndIsDeleted() throws Exception {
    project.write("src/test/java/demo/PlannerTest.java", PLANNER_TEST);
    assertThat(project.maven("test").withStatus(1).out())
        .contains("DoubledYamlTest.aNumberIsDoubled", TESTS + ":6: the rows of", "4 (expected 5)");

    assertThat(project.maven("test", "-Dmillrace.update").withStatus(0).out())
        .contains("Tests run: 2, Failures: 0")
        .doesNotContain("Generated 1 test");
    assertThat(project.file(TESTS)).hasContent(WRONG.replace("5", "4"));

    project.maven("generate-test-sources").withStatus(0);
    project.write("src/test/pipelines/rows.csv", "n\ntwo\n");
    assertThat(project.maven("-q", "test").withStatus(1).out())
        .contains(TESTS + ":3:22: error: rows.csv, line 2: column 'n'")
        .doesNotContain("\tat ");

    Files.delete(project.file(TESTS));
    assertThat(project.maven("test").withStatus(0).out()).contains("Tests run: 1, Failures: 0");
  }

  @Test
  void aPomThatWouldNotRunTheTestsIsRefused() throws Exception {
    String pom = Files.readString(project.file("pom.xml"));

    project.write("pom.xml", pom.replace("3.5.4", "2.12.4"));
    assertThat(project.maven("generate-test-sources").withStatus(1).out())
        .contains("Surefire 2.12.4 would pass over the generated tests");

    project.write(
        "pom.xml",
        pom.replace("millrace-testkit", "millrace-runtime").replace("<scope>test</scope>", ""));
    assertThat(project.maven("generate-test-sources").withStatus(1).out())
        .contains("Generated tests need millrace-testkit");
  }
}
