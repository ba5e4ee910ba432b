package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.testkit.script.Demand;
import dev.millrace.testkit.script.Subject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A test joins the generated classes by itself. Given the files of a language fixture, and watching
 * every view, it must bring each sink as many rows as the pipeline's own job does.
 */
class TestedFixturesTest {
  private static final Fixture SHOP = Fixture.read(Fixture.FOLDER.resolve("shop.txt"));

  /** Some whose views are joined in ways of their own. {@code -Dmillrace.fixtures} names others. */
  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("language").stream()
        .filter(
            fixture ->
                System.getProperty("millrace.fixtures") != null
                    || fixture.toString().matches("(late-changes|temporal-join-of-a-view)\\.txt"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void eachSinkGetsAsManyRowsAsInProduction(Fixture fixture, @TempDir Path folder)
      throws Exception {
    Map<String, String> files = new HashMap<>(SHOP.files());
    files.putAll(fixture.files());
    files.computeIfPresent(
        "job.yaml",
        (name, spec) -> spec.matches("(?s)(.*\n)?mode:.*") ? spec : spec + "mode: streaming\n");
    Tested project = new Tested(folder, files);
    Wiring wiring = Wiring.beside(project.build().compiled().getClass());
    Subject subject = new Subject(wiring, project.build().classes());
    Demand demand = new Demand(subject, Set.of(), Set.of());

    List<Object> given = new ArrayList<>();
    Map<String, Object> expect = new LinkedHashMap<>();
    for (Wiring.Part part : wiring.parts()) {
      if (demand.reaches(part.name())) {
        expect.put(part.name(), Map.of("rows", List.of()));
        Stream.of(".csv", ".json")
            .map(part.name()::concat)
            .filter(file -> part.is(Wiring.Trait.SOURCE) && files.containsKey(file))
            .forEach(file -> given.add(Map.of(part.name(), lines(file, files))));
      }
    }
    subject.sinkNames().forEach(sink -> expect.put("sinks." + sink, Map.of("rows", List.of())));
    YAMLMapper yaml = new YAMLMapper();
    project.write(
        "job.test.yaml",
        yaml.writeValueAsString(
            Map.of("tests", Map.of("all", Map.of("given", given, "expect", expect)))));

    assertThat(project.update()).isEmpty();

    assertThat(project.failures()).isEmpty();
    JsonNode found = yaml.readTree(project.file("job.test.yaml").toFile()).at("/tests/all/expect");
    for (String sink : subject.sinkNames()) {
      assertThat(found.path("sinks." + sink).path("rows").size())
          .as(sink)
          .isEqualTo(
              fixture.get("rows").lines().filter(line -> line.startsWith(sink + "> ")).count());
    }
  }

  /** Changes in Debezium's form are for the source's own format to read. */
  private static Object lines(String file, Map<String, String> files) {
    return files.get(file).contains("\"op\"") ? files.get(file).lines().toList() : file;
  }
}
