package dev.millrace.testkit.run;

import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.runtime.wiring.Wiring.Trait;
import dev.millrace.testkit.script.Script;
import dev.millrace.testkit.script.Subject;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.flink.types.RowKind;

/**
 * All that the plan of a test's job depends on. Tests that agree in it share one plan.
 *
 * @param feeds the views that are given rows, and the sources that are given more than plain ones
 * @param watched the sources and views whose rows are collected
 */
record Setup(
    Class<? extends Pipeline> pipeline,
    String environment,
    Map<String, String> params,
    Map<String, Feeding> feeds,
    Set<String> watched) {

  /** Whether a relation is given any changes, and any lines of text. */
  record Feeding(boolean changes, boolean text) {
    static final Feeding PLAIN = new Feeding(false, false);
  }

  static Setup of(Pipeline pipeline, Subject subject, Script script) {
    Map<String, Feeding> feeds = new TreeMap<>();
    script
        .given()
        .forEach(
            (name, rows) -> {
              Wiring.Part part = subject.part(name);
              Feeding feeding =
                  new Feeding(
                      !part.is(Trait.CHANGES)
                          && rows.stream().anyMatch(row -> row.kind() != RowKind.INSERT),
                      rows.stream().anyMatch(row -> row.record() != null));
              if (!part.is(Trait.SOURCE) || !feeding.equals(Feeding.PLAIN)) {
                feeds.put(name, feeding);
              }
            });
    return new Setup(
        pipeline.getClass(), script.environment(), script.params(), feeds, script.watched());
  }
}
