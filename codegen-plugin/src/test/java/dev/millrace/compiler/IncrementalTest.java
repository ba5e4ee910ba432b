package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.lock.LockMain;
import dev.millrace.compiler.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A build after an edit checks only the specs that the edit concerns, and gives what a clean build
 * does. {@code -Dmillrace.edits} and {@code -Dmillrace.seed} set the random edits.
 */
class IncrementalTest {
  private static final String NUMBERS =
      """
      millrace: 1
      sources:
        numbers: {connector: datagen, options: {number-of-rows: 3}, columns: {k: INT, n: INT}}
      """;
  private static final String TOTALS =
      """
      millrace: 1
      mode: streaming
      include: _shared.yaml
      views:
        totals: {from: numbers, group-by: [k], aggregate: {n: max(n)}}
      sinks: {out: {from: totals, connector: print}}
      """;
  private static final String CALLS =
      NUMBERS
          + """
          functions: {twice: demo.Twice}
          views: {twice: {from: numbers, select: [{n: twice(1)}]}}
          sinks: {out: {from: twice, connector: print}}
          """;
  private static final String PLAIN = NUMBERS + "sinks: {out: {from: numbers, connector: print}}\n";
  private static final String BASE =
      """
      package demo;
      public class Base extends org.apache.flink.table.functions.ScalarFunction {
        public Long eval(Integer n) { return 2L * n; }
      }
      """;

  private interface Edit {
    void make() throws IOException;
  }

  @TempDir Path root;
  private Path project;

  @BeforeEach
  void writeProject() throws IOException {
    project = root.resolve("project");
    Build.write(
        project,
        Map.of(
            "_shared.yaml", NUMBERS,
            "totals.yaml", TOTALS,
            "calls.yaml", CALLS,
            "plain.yaml", PLAIN,
            "demo/Base.java", BASE,
            "demo/Twice.java", "package demo; public class Twice extends Base {}"));
  }

  @Test
  void onlyTheSpecsThatAnEditConcernsAreChecked() throws IOException {
    assertThat(build().checked()).containsExactly("calls", "plain", "totals");
    assertThat(build().checked()).isEmpty();

    swap("pipelines/_shared.yaml", "k: INT", "k: BIGINT");
    assertThat(build().checked()).containsExactly("totals");

    swap("java/demo/Base.java", "Long eval", "long eval");
    assertThat(build().checked()).containsExactly("calls");

    lock();
    assertThat(build().checked()).containsExactly("totals");

    swap("pipelines/plain.yaml", "from: numbers", "from: numbrs");
    assertThat(build().hasErrors()).isTrue();
    assertThat(build().checked()).containsExactly("plain");
    swap("pipelines/plain.yaml", "from: numbers", "from: numbrs");
    assertThat(build().checked()).isEmpty();
  }

  @Test
  void anotherToolchainOrSettingOrADamagedOutputMeansAnotherCheck() throws IOException {
    toggle("pipelines/calls.yaml", CALLS);
    toggle("pipelines/totals.yaml", TOTALS);
    build();
    Path outputs = project.resolve("work/outputs");
    for (Map.Entry<String, String> file : filesIn(outputs).entrySet()) {
      Files.writeString(outputs.resolve(file.getKey()), file.getValue().substring(0, 100));
    }

    assertThat(build().checked()).containsExactly("plain");
    assertThat(build(project, true, "other").checked()).containsExactly("plain");
    assertThat(build(project, false, "other").checked()).containsExactly("plain");
    assertThat(filesIn(outputs)).hasSize(1);
  }

  @Test
  void afterAnyEditsTheResultIsThatOfACleanBuild() throws IOException {
    List<Edit> lasting =
        List.of(
            () -> swap("pipelines/_shared.yaml", "k: INT", "k: BIGINT"),
            () -> swap("pipelines/totals.yaml", "max(n)", "min(n)"),
            () -> swap("pipelines/totals.yaml", "mode: streaming\n", "mode:  streaming\n\n"),
            () -> swap("java/demo/Base.java", "Long eval", "long eval"),
            // It takes the package of plain.yaml, which then gets another.
            () -> toggle("pipelines/pl-ain.yaml", PLAIN + "flink: {no.such.setting: 1}\n"),
            () -> toggle("pipelines/calls.yaml", CALLS),
            () -> toggle("pipelines/gone.lock", ""),
            () -> toggle("generated/example/plain/Numbers.java", "class Spoilt {}"),
            this::lock);
    List<Edit> mistakes =
        List.of(
            () -> swap("pipelines/plain.yaml", "from: numbers", "from: numbrs"),
            () -> swap("pipelines/_shared.yaml", "columns:", "colums:"),
            () -> swap("java/demo/Twice.java", "extends Base", "extends Missing"));
    Random random = new Random(Long.getLong("millrace.seed", 1));
    List<Edit> deck = new ArrayList<>();
    int spared = 0;
    build();
    for (int step = 0; step < Integer.getInteger("millrace.edits", 12); step++) {
      if (deck.isEmpty()) {
        Stream.of(lasting, mistakes).forEach(deck::addAll);
        Collections.shuffle(deck, random);
      }
      Edit edit = deck.remove(0);
      edit.make();

      Generation.Result next = build();
      Path clean = root.resolve("clean" + step);
      for (String folder : List.of("pipelines", "java")) {
        FileUtils.copyDirectory(project.resolve(folder).toFile(), clean.resolve(folder).toFile());
      }
      Generation.Result expected = build(clean, true, "tools");
      assertThat(summary(next, project)).as("edit " + step).isEqualTo(summary(expected, clean));
      spared += expected.checked().size() - next.checked().size();

      if (mistakes.contains(edit)) {
        edit.make();
      } else if (next.hasErrors()) {
        // The edit breaks the lock.
        Files.delete(project.resolve("pipelines/totals.lock"));
      }
    }
    assertThat(spared).isPositive();
  }

  private static List<Object> summary(Generation.Result result, Path folder) throws IOException {
    List<Object> summary = new ArrayList<>();
    summary.add(result.problems().stream().map(Problem::render).toList());
    summary.add(result.inputs().stream().map(folder::relativize).toList());
    summary.add(result.outputs().stream().map(Output::factories).toList());
    if (!result.hasErrors()) {
      summary.add(filesIn(folder.resolve("generated")));
      summary.add(filesIn(folder.resolve("classes")));
    }
    return summary;
  }

  private static Map<String, String> filesIn(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Files.readString(file));
      }
    }
    return files;
  }

  private Generation.Result build() throws IOException {
    return build(project, true, "tools");
  }

  private static Generation.Result build(Path folder, boolean utf8Sources, String toolchain)
      throws IOException {
    return Generation.run(Build.request(folder, utf8Sources), toolchain, pipeline -> {});
  }

  private void lock() throws IOException {
    assertThat(LockMain.lock(Build.request(project, true), "totals", new Messages())).isTrue();
  }

  /** Replaces whichever of two texts a file has with the other. */
  private void swap(String name, String one, String other) throws IOException {
    Path file = project.resolve(name);
    String text = Files.readString(file);
    assertThat(text).containsAnyOf(one, other);
    Files.writeString(
        file, text.contains(one) ? text.replace(one, other) : text.replace(other, one));
  }

  /** Deletes a file that is there, and writes one that is not. */
  private void toggle(String name, String text) throws IOException {
    if (!Files.deleteIfExists(project.resolve(name))) {
      Files.writeString(project.resolve(name), text);
    }
  }
}
