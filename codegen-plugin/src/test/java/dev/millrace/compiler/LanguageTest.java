package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.DataException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Builds and runs each fixture under {@code language}, in both modes unless its spec names one.
 * Beside its files, a fixture may have these sections:
 *
 * <ul>
 *   <li>{@code given}: {@code param=value} lines, and {@code env=name}
 *   <li>{@code rows}: the final rows and the counts, or the message with which the job stops
 *   <li>{@code batch plan}, {@code streaming plan}: text that the plan has, after a count if that
 *       matters
 *   <li>{@code Name.java}: the classes of the spec's own relations, and of the pipeline if that is
 *       there
 * </ul>
 */
class LanguageTest {
  private static final Fixture SHOP = Fixture.read(Fixture.FOLDER.resolve("shop.txt"));

  @TempDir Path folder;

  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("language");
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void givesTheseRowsFromThisJava(Fixture fixture) {
    Matcher declared = Pattern.compile("(?m)^mode: (\\w+)").matcher(fixture.get("job.yaml"));
    boolean hasMode = declared.find();
    Map<String, String> java = new LinkedHashMap<>();
    Set<String> results = new LinkedHashSet<>();
    for (String mode : hasMode ? List.of(declared.group(1)) : List.of("streaming", "batch")) {
      Map<String, String> files = new HashMap<>(SHOP.files());
      files.putAll(fixture.files());
      files.put("job.yaml", fixture.get("job.yaml") + (hasMode ? "" : "mode: " + mode + "\n"));
      Build build = Build.of(folder.resolve(mode), files);
      Run run = start(new Run(build.compiled()), fixture, mode);
      String plan = run.explain();
      LineageTest.assertAgreesWithTheCompiler(build.pipeline());

      assertThat(plan)
          .as("the plan that the build checked")
          .isEqualTo(start(new Run(build.interpreted(), build.classes()), fixture, mode).explain());
      fixture.get(mode + " plan").lines().forEach(line -> assertHas(plan, line));
      PlainWords.check(run.numbering());
      results.add(resultOf(run).replace(folder.resolve(mode) + File.separator, ""));
      build
          .java()
          .forEach(
              (path, source) -> {
                String name = path.substring(path.indexOf('/') + 1);
                boolean isShown =
                    name.equals("JobPipeline.java")
                        ? fixture.sections().containsKey(name) && !java.containsKey(name)
                        : source.contains("from the spec 'job'");
                if (isShown && !source.equals(java.get(name))) {
                  java.put(java.containsKey(name) ? "batch " + name : name, source);
                }
              });
    }
    assertThat(results).as("the results of both modes").hasSize(1);
    fixture.expect("rows", results.iterator().next());
    fixture.expect("[^/]*\\.java", java);
  }

  private Run start(Run run, Fixture fixture, String mode) {
    run.param("data", folder.resolve(mode));
    fixture
        .get("given")
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(
            given -> {
              var unused =
                  given[0].equals("env")
                      ? run.environment(given[1])
                      : run.param(given[0], given[1]);
            });
    return run;
  }

  private static String resultOf(Run run) {
    try {
      Run.Outcome outcome = run.finish();
      return Stream.concat(outcome.rows().stream(), outcome.tallies().stream())
          .collect(joining("\n", "", "\n"));
    } catch (DataException stop) {
      return "stops: " + stop.getMessage() + "\n";
    }
  }

  /** A step that merges several repeats its inputs, each after a number. */
  private static void assertHas(String plan, String line) {
    Matcher counted = Pattern.compile("(\\d+) (.*)").matcher(line);
    if (counted.matches()) {
      assertThat(StringUtils.countMatches(plan.replaceAll("\\[#\\d+] \\w+", ""), counted.group(2)))
          .as("%s in%n%s", counted.group(2), plan)
          .isEqualTo(Integer.parseInt(counted.group(1)));
    } else {
      assertThat(plan).contains(line);
    }
  }
}
