package dev.millrace.compiler;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.read.Section;
import dev.millrace.runtime.launcher.Terminal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual says what the compiler does. */
class DocsTest {
  private static final Path DOCS = Example.ROOT.resolve("docs");
  private static final Path DATA = DOCS.resolve("examples");

  /** Its example writes to Kafka. */
  private static final Set<String> ONLY_BUILT = Set.of("param.secret");

  private static final Set<String> SHOW_MORE_THAN_ROWS =
      Set.of("explain", "--profile", "--preview");

  @TempDir Path folder;

  static List<Example> examples() throws IOException {
    return Example.all().stream()
        .filter(example -> example.place().matches(System.getProperty("millrace.fixtures", ".*")))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void anExampleBuildsAndGivesWhatIsShown(Example example) throws IOException {
    Build build = Build.of(folder, filesOf(example));

    if (example.isMistake()) {
      assertThat(build.report().replace("pipelines/", "src/main/pipelines/"))
          .isEqualTo(example.shown());
    } else if (!example.isRun()) {
      build.succeeded();
    } else if (!Collections.disjoint(example.command(), SHOW_MORE_THAN_ROWS)) {
      List<String> words = example.command();
      Terminal terminal = new Terminal(build.compiled()).run(words.subList(2, words.size()));
      assertThat(terminal.status()).as(terminal.err()).isZero();
      assertThat(withoutTimes((terminal.out() + terminal.err()).lines().toList()))
          .isEqualTo(withoutTimes(example.output()));
    } else if (keysOf(example).contains("view.order-by")) {
      assertThat(outputOf(build, example)).isEqualTo(example.output());
    } else {
      assertThat(outputOf(build, example)).containsExactlyInAnyOrderElementsOf(example.output());
    }
  }

  @Test
  void everyKeyIsInAnExampleThatIsRun() throws IOException {
    Set<String> shown = new HashSet<>();
    for (Example example : Example.all()) {
      keysOf(example).stream()
          .filter(key -> example.isRun() || ONLY_BUILT.contains(key))
          .forEach(shown::add);
    }

    assertThat(shown)
        .containsAll(
            Arrays.stream(Section.values())
                .flatMap(section -> section.keys().stream().map(key -> section.word() + "." + key))
                .collect(toSet()));
  }

  @ParameterizedTest
  @EnumSource
  void everyProblemHasOneRowUnderItsSeverity(ProblemKind.Severity severity) throws IOException {
    String part =
        Pattern.compile("(?m)^## ")
            .splitAsStream(Files.readString(DOCS.resolve("problems.md")))
            .filter(text -> text.matches("(?is)" + severity + "s\n.*"))
            .findFirst()
            .orElseThrow();

    assertThat(Pattern.compile("(?m)^\\| `([^`]*)` \\| .+ \\| .+ \\|$").matcher(part).results())
        .map(row -> row.group(1))
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(ProblemKind.values())
                .filter(kind -> kind.severity() == severity)
                .map(ProblemKind::id)
                .toList());
  }

  /** Examples' paths start at the root of the repository, which is not where tests run. */
  private static Map<String, String> filesOf(Example example) throws IOException {
    Map<String, String> files = new HashMap<>();
    try (Stream<Path> paths = Files.walk(DATA)) {
      for (Path path : paths.filter(file -> file.toString().matches(".*\\.(yaml|java)")).toList()) {
        files.put(DATA.relativize(path).toString(), Files.readString(path));
      }
    }
    files.put("example.yaml", example.spec());
    files.replaceAll((name, text) -> text.replace("docs/examples", DATA.toString()));
    return files;
  }

  private List<String> outputOf(Build build, Example example) throws IOException {
    // The cluster can load a function only from the project's compiled classes.
    boolean hasFunctions = keysOf(example).contains("spec.functions");
    Run run = new Run(hasFunctions ? build.compiled() : build.interpreted()).param("out", folder);
    List<String> words = example.command();
    for (int index = 1; index < words.size(); index++) {
      String[] value = words.get(index).split("=", 2);
      switch (words.get(index - 1)) {
        case "--env" -> run.environment(value[0]);
        case "--param" -> run.param(value[0], value[1]);
        default -> {}
      }
    }
    return run.finish().changes().stream()
        .map(line -> line.replace(DATA + File.separator, "/.../"))
        .toList();
  }

  private static List<String> withoutTimes(List<String> lines) {
    return lines.stream()
        .filter(line -> !line.matches(" *\\d+%  step .*"))
        .map(line -> line.replaceFirst("(, busy | finished in |^Of ).*", ""))
        .toList();
  }

  /** Such as {@code window.size}. */
  private static Set<String> keysOf(Example example) throws IOException {
    Set<String> keys = new HashSet<>();
    addKeys("", new YAMLMapper().readTree(example.spec()), keys);
    return keys;
  }

  private static void addKeys(String path, JsonNode node, Set<String> keys) {
    if (node.isArray()) {
      node.forEach(item -> addKeys(path, item, keys));
    }
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      Arrays.stream(Section.values())
          .filter(section -> path.matches(placeOf(section)))
          .forEach(section -> keys.add(section.word() + "." + entry.getKey()));
      addKeys(path + "/" + entry.getKey(), entry.getValue(), keys);
    }
  }

  private static String placeOf(Section section) {
    return switch (section) {
      case SPEC -> "";
      case PARAM, ENVIRONMENT, SOURCE, VIEW, SINK -> "/" + section.word() + "s/[^/]+";
      case CHECKPOINT -> "(/environments/[^/]+)?/checkpoint";
      case OVERRIDE -> "/environments/[^/]+/(sources|sinks)/[^/]+";
      case COLUMN -> "/sources/[^/]+/columns/[^/]+";
      case WATERMARK -> "/sources/[^/]+/watermark";
      case JOIN, UNNEST, DEDUPLICATE, WINDOW, TOP -> "/views/[^/]+/" + section.word();
    };
  }
}
