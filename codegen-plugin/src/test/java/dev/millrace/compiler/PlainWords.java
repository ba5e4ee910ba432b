package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.explain.Explanation;
import dev.millrace.runtime.explain.Numbering;
import dev.millrace.runtime.explain.Step;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/** What must hold for the explanation of any spec. */
final class PlainWords {
  /** Names that the planner or the compiler makes up, and Calcite's spelling of types. */
  private static final Pattern JARGON =
      Pattern.compile(
          "(?i)EXPR\\$|\\w\\$o?\\d|\\$(f?\\d|time|verdict|is_input|problem|record|file|line|cor|e\\b)"
              + "|checked_|tallied|only_for|_DIGITS|PRECEDENCE|_RETRACT|Partial_|Final_|Sarg"
              + "|_UTF-16|2147483647\\)|:INTERVAL|null:|[\uFDD0\uFDD1]");

  private PlainWords() {}

  static void check(Numbering numbering) {
    Explanation plan = numbering.explanation();
    String text = plan.text();
    assertThat(JARGON.matcher(text).results().map(found -> found.group())).as(text).isEmpty();
    for (Step step : plan.steps()) {
      String which = "step " + step.number() + " of " + text;
      assertThat(step.kind()).as(which).isNotEqualTo(Step.Kind.OTHER);
      assertThat(step.inputs()).as(which).allMatch(input -> input < step.number());
      assertThat(step.relations()).as(which).isNotEmpty();
      if (!step.relations().equals(List.of("rejects"))) {
        assertThat(step.place()).as(which).isNotNull();
      }
      JsonNode json = numbering.partsOf(step).get(0).json();
      if (json.has("state") && step.kind() != Step.Kind.SINK) {
        assertThat(step.state()).as(which).isNotNull();
      }
      if (step.kind() == Step.Kind.SINK && plan.isStreaming()) {
        assertThat(step.emitsUpdates())
            .as("whether Flink gives updates to " + which)
            .isEqualTo(json.path("inputChangelogMode").size() > 1);
      }
    }
  }
}
