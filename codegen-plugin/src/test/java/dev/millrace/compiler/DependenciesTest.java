package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.servers.Programs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The build names all that a project lacks, on a class path that really lacks it. */
class DependenciesTest {
  private static final String SPEC =
      """
      millrace: 1
      sources:
        a: {connector: filesystem, format: parquet, options: {path: a}, columns: {id: INT}}
        b: {connector: jdbc, options: {url: 'jdbc:postgresql://127.0.0.1/shop', table-name: b}, columns: {id: INT}}
      sinks:
        a: {from: a, connector: print}
        b: {from: b, connector: print}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "flink-parquet hadoop-client-api hadoop-client-runtime flink-connector-jdbc-core flink-connector-base flink-connector-jdbc-postgres postgresql",
    "hadoop-client-runtime postgresql"
  })
  void whatIsMissingIsNamedInOneBuild(String missing) throws Exception {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(
                entry ->
                    !new File(entry).getName().matches("(" + missing.replace(' ', '|') + ")-\\d.*"))
            .collect(joining(File.pathSeparator));
    Path specs = Files.createDirectory(folder.resolve("pipelines"));
    Files.writeString(specs.resolve("job.yaml"), SPEC);
    Path request = folder.resolve("request");
    new CompileRequest(
            folder,
            specs,
            List.of(),
            folder.resolve("java"),
            folder.resolve("classes"),
            folder,
            Build.PACKAGE,
            true)
        .write(request);

    Programs.start(
            Programs.java(classPath, CompilerMain.class.getName(), request.toString(), "toolchain"),
            folder.resolve("log"))
        .waitFor();

    String report = Files.readString(folder.resolve(CompileRequest.REPORT));
    assertThat(Pattern.compile("<artifactId>(.*)<").matcher(report).results())
        .as(report)
        .map(found -> found.group(1))
        .containsExactly(missing.split(" "));
  }
}
