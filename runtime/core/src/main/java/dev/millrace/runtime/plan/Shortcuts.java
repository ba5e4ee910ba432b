package dev.millrace.runtime.plan;

import dev.millrace.runtime.checked.BuiltIn;
import dev.millrace.runtime.checked.Prepared;
import java.util.Locale;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** Has calls with a fixed pattern go to the {@link Prepared} functions, which give the same. */
final class Shortcuts {
  private Shortcuts() {}

  static void apply(PlanGraph graph) {
    graph.nodes().stream().filter(node -> node.is("calc")).forEach(node -> visit(node.json));
  }

  private static void visit(JsonNode part) {
    part.forEach(Shortcuts::visit);
    JsonNode operands = part.path("operands");
    String pattern = operands.path(1).path("value").textValue();
    if (pattern == null || operands.path(0).path("kind").asText().equals("LITERAL")) {
      return;
    }
    String first = PlanTypes.nameOf(operands.path(0).path("type"));
    boolean isOfText = first.matches("((VAR)?CHAR|STRING).*");
    switch (part.path("internalName").asText()) {
      case "$DATE_FORMAT$1" -> {
        if (first.startsWith("TIMESTAMP") && Prepared.showsWholeSeconds(pattern)) {
          redirect(part, BuiltIn.PREPARED_DATE_FORMAT);
        }
      }
      case "$REGEXP_EXTRACT$1" -> {
        if (isOfText
            && Prepared.isRegex(pattern)
            && (operands.size() == 2 || isInt(operands.get(2)))) {
          redirect(part, BuiltIn.PREPARED_REGEXP_EXTRACT);
        }
      }
      case "$REGEXP_REPLACE$1" -> {
        if (isOfText
            && Prepared.isRegex(pattern)
            && part.path("type").asText().equals("VARCHAR(2147483647)")) {
          redirect(part, BuiltIn.PREPARED_REGEXP_REPLACE);
        }
      }
      default -> {}
    }
  }

  private static boolean isInt(JsonNode value) {
    return value.path("type").asText().matches("INT( NOT NULL)?");
  }

  private static void redirect(JsonNode call, BuiltIn function) {
    ((ObjectNode) call)
        .put("systemName", function.name().toLowerCase(Locale.ROOT))
        .remove("internalName");
  }
}
