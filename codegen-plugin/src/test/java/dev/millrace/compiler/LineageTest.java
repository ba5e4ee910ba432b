package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.lineage.Derivation;
import dev.millrace.compiler.lineage.Lineage;
import dev.millrace.compiler.lineage.Link;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.plan.CompiledPipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Traces each fixture under {@code lineage}, in both modes unless its spec names one. A view is
 * traced to its inputs, and a sink to the sources.
 */
class LineageTest {
  @TempDir Path folder;

  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("lineage");
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void eachColumnComesFromThese(Fixture fixture) {
    String spec = fixture.get("job.yaml");
    boolean hasMode = spec.contains("\nmode: ");
    List<String> usual = traced(hasMode ? spec : spec + "mode: streaming\n");
    fixture.expect("lineage", String.join("", usual));
    if (!hasMode) {
      List<String> batch = traced(spec + "mode: batch\n");
      assertThat(batch).hasSameSizeAs(usual);
      fixture.expect(
          "otherwise in batch",
          batch.stream().filter(relation -> !usual.contains(relation)).collect(joining()));
    }
  }

  private List<String> traced(String spec) {
    Map<String, String> files =
        new HashMap<>(Fixture.read(Fixture.FOLDER.resolve("shop.txt")).files());
    files.put("job.yaml", spec);
    CompiledPipeline pipeline = Build.of(folder, files).pipeline();
    assertAgreesWithTheCompiler(pipeline);
    Lineage lineage = new Lineage(pipeline);
    return Stream.concat(
            pipeline.relations().stream().map(each -> shown(each.id(), lineage.of(each.id()))),
            pipeline.sinks().stream()
                .map(sink -> shown("sink " + sink.spec().name(), lineage.fromSources(sink))))
        .toList();
  }

  /**
   * The compiler has its own account of what a column needs, by which it drops the others. The two
   * are worked out in different ways, so each checks the other.
   */
  static void assertAgreesWithTheCompiler(CompiledPipeline pipeline) {
    Lineage lineage = new Lineage(pipeline);
    for (LoweredRelation view : pipeline.relations()) {
      if (view.uses().isEmpty()) {
        continue;
      }
      Derivation derivation = lineage.of(view.id());
      assertThat(view.alwaysReads()).as(view.id()).containsAll(origins(derivation.rows()));
      for (Field field : view.fields()) {
        Set<Field.Origin> kept = new HashSet<>(view.alwaysReads());
        kept.addAll(field.origins());
        List<Field.Origin> traced = origins(derivation.of(field.name()));
        assertThat(kept).as("kept for %s.%s", view.id(), field.name()).containsAll(traced);
        // On a stream, an OVER window without an order is a join, whose keys decide the rows.
        assertThat(Stream.concat(traced.stream(), origins(derivation.rows()).stream()))
            .as("%s.%s", view.id(), field.name())
            .containsAll(field.origins());
      }
    }
  }

  private static List<Field.Origin> origins(List<Link> links) {
    return links.stream().map(link -> new Field.Origin(link.relation(), link.column())).toList();
  }

  private static String shown(String name, Derivation derivation) {
    StringBuilder text = new StringBuilder();
    derivation.columns().forEach((column, links) -> text.append(line(column, links)));
    text.append(line("(rows)", derivation.rows()));
    return text.isEmpty() ? "" : name + "\n" + text;
  }

  private static String line(String name, List<Link> links) {
    return links.isEmpty()
        ? ""
        : links.stream()
            .map(
                link ->
                    "%s %s.%s"
                        .formatted(
                            link.role().name().toLowerCase(Locale.ROOT),
                            link.relation(),
                            link.column()))
            .sorted()
            .collect(joining(", ", "  " + name + ": ", "\n"));
  }
}
