package dev.millrace.compiler;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** The Java API, on the classes of a built spec. The sample project has it with their types. */
class ScenarioTest {
  private static final String SPEC =
      """
      millrace: 1
      max-delay: 0s
      params:
        least: {type: "DECIMAL(4, 1)"}
      sources:
        lines:
          connector: socket
          format: csv
          options: {hostname: 127.0.0.1, port: 1}
          columns: {user: STRING, amount: INT, at: TIMESTAMP_LTZ(3), tags: "MAP<STRING, ARRAY<INT>>"}
          watermark: {on: at}
      views:
        totals:
          from: lines
          where: amount >= ${least}
          group-by: [user]
          aggregate: {amount: sum(amount), lines: count(*)}
      sinks:
        out: {from: totals, connector: print, columns: {user: STRING, amount: "DECIMAL(22, 2)"}}
      """;

  /** Compiled with the generated classes, so each call is checked by its types. */
  private static final String TESTS =
      """
      package example.job;

      import static dev.millrace.runtime.stream.Change.*;
      import static dev.millrace.testkit.Expect.*;
      import static org.assertj.core.api.Assertions.*;

      import dev.millrace.testkit.Scenario;
      import java.math.BigDecimal;
      import java.nio.file.*;
      import java.time.Instant;
      import java.util.*;

      public class Cases {
        final Lines one = new Lines("ann", 1, Instant.EPOCH, Map.of("a", List.of(1, 2)));
        final Lines two = new Lines("ann", 2, Instant.EPOCH, null);
        final Scenario bare = Scenario.of(new JobPipeline());
        final Scenario none = bare.param(JobPipeline.LEAST, new BigDecimal("0.5"));
        final Scenario both = none.given(Lines.TYPE, one).restart().given(Lines.TYPE, two);

        public void recordsGoInAndComeOut() {
          assertThat(both.rows(Lines.TYPE)).containsExactly(one, two);
          assertThat(both.watermark(Lines.TYPE, Instant.EPOCH).changes(Totals.TYPE))
              .containsExactly(
                  insert(new Totals("ann", 1L, 1L)),
                  updateBefore(new Totals("ann", 1L, 1L)),
                  updateAfter(new Totals("ann", 3L, 2L)));
        }

        public void expectationsNameColumnsAndSinks() {
          both.expectSoFar(rows(Totals.TYPE, new Totals("ann", 3L, 2L)))
              .givenChanges(Lines.TYPE, delete(one))
              .expect(
                  rows(Totals.TYPE, new Totals("ann", null, null)).comparing(Totals.USER),
                  rows(Totals.TYPE, new Totals("ann", 2L, null)).ignoring(Totals.LINES),
                  rows(Totals.TYPE, new Totals("ann", 2L, 77L)).inSink("out"));
        }

        public void aWrongRowFailsAtItsLine() {
          assertThatThrownBy(() -> both.expect(rows(Totals.TYPE, new Totals("ann", 4L, 2L))))
              .isInstanceOf(AssertionError.class)
              .hasMessageMatching("(?s)Cases.java:39: the rows of 'totals' .* 3 \\\\(expected 4\\\\).*");
          assertThatThrownBy(() -> both.expectSoFar(changes(Totals.TYPE)).rows(Totals.TYPE))
              .hasMessageContaining("3 unexpected");
        }

        public void aFailureIsExpectedByItsMessage() {
          none.givenText(Lines.TYPE, "ann,many,,").expectFailure("'many'");
          assertThatThrownBy(() -> both.expectFailure("'many'")).hasMessageContaining("ended well");
        }

        public void aFileGivesRows() throws Exception {
          Path file = Files.createTempFile("lines", ".csv");
          Files.writeString(file, "\\uFEFFuser,amount,at\\r\\nann,2,1970-01-01 00:00:00\\r\\n");
          try {
            assertThat(none.givenFile(Lines.TYPE, file).rows(Lines.TYPE)).containsExactly(two);
          } finally {
            Files.delete(file);
          }
        }

        public void mistakesAreRefused() {
          assertThatThrownBy(() -> bare.rows(Totals.TYPE)).hasMessageContaining("'least' has no default");
          assertThatThrownBy(() -> none.env("prod").rows(Totals.TYPE)).hasMessageContaining("no environment");
          assertThatThrownBy(() -> none.watermark(Totals.TYPE, Instant.EPOCH)).hasMessageContaining("no event time");
          assertThatThrownBy(() -> none.expect(rows(Totals.TYPE).inSink("outs"))).hasMessageContaining("did you mean 'out'");
          assertThatThrownBy(() -> none.expect(rows(Lines.TYPE).inSink("out"))).hasMessageContaining("reads 'totals'");
          assertThatThrownBy(() -> both.given(Totals.TYPE).rows(Totals.TYPE)).hasMessageContaining("nothing in this test reads 'lines'");
          assertThatThrownBy(() -> none.expectFailure(" ")).hasMessageContaining("any failure");
        }
      }
      """;

  @TestFactory
  Stream<DynamicTest> eachCaseHolds(@TempDir Path folder) throws Exception {
    Build build = Build.of(folder, Map.of("job.yaml", SPEC, "example/job/Cases.java", TESTS));
    Class<?> cases = build.classes().loadClass("example.job.Cases");
    return Stream.of(cases.getDeclaredMethods())
        .filter(ModifierSupport::isPublic)
        .map(
            method ->
                DynamicTest.dynamicTest(
                    method.getName(),
                    () ->
                        ReflectionSupport.invokeMethod(
                            method, ReflectionSupport.newInstance(cases))));
  }
}
