package dev.millrace.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Projects with the README's POM, as they are edited between builds without {@code mvn clean}. */
class EditingIT {
  private static final String SPECS = "src/main/pipelines/";
  private static final String GENERATED =
      "target/generated-sources/millrace/com/example/pipelines/";
  private static final String NUMBERS =
      """
      millrace: 1
      sources:
        numbers:
          connector: datagen
          options: {number-of-rows: 1, fields.n.min: 21, fields.n.max: 21}
          columns: {n: INT}
      """;

  private UserProject project;

  @BeforeEach
  void create(@TempDir Path root) throws IOException {
    project = new UserProject(root).withReadmePom();
  }

  @Test
  void theClassesOfARenamedOrDeletedSpecAreGone() throws Exception {
    project.write(
        SPECS + "first.yaml", NUMBERS + "sinks: {out: {from: numbers, connector: print}}");
    project.maven("package").withStatus(0);
    assertThat(packaged()).anyMatch(name -> name.endsWith("/FirstPipeline.class"));

    Files.move(project.file(SPECS + "first.yaml"), project.file(SPECS + "second.yaml"));
    project.maven("package").withStatus(0);
    assertThat(packaged()).noneMatch(name -> name.contains("first"));
    assertThat(project.job("list").withStatus(0).out()).contains("second").doesNotContain("first");

    Files.delete(project.file(SPECS + "second.yaml"));
    project.maven("package").withStatus(0);
    assertThat(packaged()).noneMatch(name -> name.contains("second") || name.endsWith(".Pipeline"));
  }

  private List<String> packaged() throws IOException {
    List<String> names = new ArrayList<>(project.entriesOf("target/my-pipelines-job.jar"));
    names.addAll(project.entriesOf("target/millrace/lib/project.jar"));
    names.addAll(project.entriesOf("target/my-pipelines-1.jar"));
    return names;
  }

  @Test
  void allMistakesShowInOneQuietBuildWithoutAStackTrace() throws Exception {
    project.write(
        SPECS + "wrong.yaml",
        NUMBERS
            + """
            views:
              one: {from: numbers, select: [金额]}
              two: {from: numbrs}
              three: {from: numbers, wher: n > 1}
            sinks:
              a: {from: one, connector: print}
              b: {from: two, connector: print}
              c: {from: three, connector: print}
              d: {from: numbers, connector: kafka, format: json}
            """);

    Outcome build = project.maven("-q", "compile").withStatus(1);

    assertThat(build.out() + build.err())
        .contains(SPECS + "wrong.yaml:8:", "'金额'")
        .contains(SPECS + "wrong.yaml:9:", "did you mean 'numbers'")
        .contains(SPECS + "wrong.yaml:10:", "did you mean 'where'")
        .contains(SPECS + "wrong.yaml:15:", "flink-connector-kafka")
        .doesNotContain("\tat ", "Exception:");
  }

  @Test
  void aFunctionOfTheSameModuleRunsAndAnEditToItIsChecked() throws Exception {
    String source = "src/main/java/demo/Twice.java";
    String function =
        """
        package demo;

        public class Twice extends org.apache.flink.table.functions.ScalarFunction {
          public Integer eval(Integer n) {
            return 2 * n;
          }
        }
        """;
    project.write(source, function);
    project.write(
        SPECS + "doubled.yaml",
        NUMBERS
            + """
            functions: {twice: demo.Twice}
            views:
              doubled:
                from: numbers
                select:
                  - n: twice(n)
            sinks: {out: {from: doubled, connector: print}}
            """);
    assertThat(project.maven("-q", "millrace:run", "-Dpipeline=doubled").withStatus(0).out())
        .contains("out> +I[42]");

    project.write(source, function.replace("Integer eval", "Long eval").replace("2 *", "2L *"));
    project.maven("generate-sources").withStatus(0);
    assertThat(project.file(GENERATED + "doubled/Doubled.java"))
        .content()
        .contains("Column<Long> N");

    project.write(source, function.replace("Integer n", "Integer n, Integer m"));
    assertThat(project.maven("generate-sources").withStatus(1).out()).contains("doubled.yaml:12:");
  }

  @Test
  void anotherFlinkVersionIsRefused() throws Exception {
    project.write(SPECS + "any.yaml", NUMBERS);
    project.addDependency("org.apache.flink", "flink-csv", "2.1.0");

    assertThat(project.maven("-q", "compile").withStatus(1).out())
        .contains("supports Flink 2.2.x", "org.apache.flink:flink-csv:2.1.0");
  }

  @Test
  void aLibraryThatFlinkAlsoUsesStaysInTheJobJar() throws Exception {
    project.write("src/main/java/demo/Empty.java", "package demo; class Empty {}");
    project.addDependency("org.apache.commons", "commons-text", "1.10.0");

    project.maven("package").withStatus(0);

    assertThat(project.entriesOf("target/my-pipelines-job.jar"))
        .contains("org/apache/commons/lang3/StringUtils.class")
        .noneMatch(name -> name.startsWith("org/apache/commons/math3"));
  }
}
