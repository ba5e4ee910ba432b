package dev.millrace.runtime.plan;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** Reads the types in a compiled plan, which are either text or objects. */
final class PlanTypes {
  /** A column of a step's rows. */
  record Field(String name, String type) {}

  private PlanTypes() {}

  static List<Field> fieldsOf(JsonNode row) {
    List<Field> fields = new ArrayList<>();
    if (row.isTextual()) {
      ((RowType)
              LogicalTypeParser.parse(row.asText(), Thread.currentThread().getContextClassLoader()))
          .getFields()
          .forEach(
              field ->
                  fields.add(
                      new Field(field.getName(), brief(field.getType().asSerializableString()))));
    } else {
      row.path("fields")
          .forEach(
              field ->
                  fields.add(
                      new Field(field.path("name").asText(), nameOf(field.path("fieldType")))));
    }
    return fields;
  }

  /** As in SQL. Whether a timestamp is a time attribute makes no difference to how it is stored. */
  static String nameOf(JsonNode type) {
    if (type.isTextual()) {
      return brief(type.asText());
    }
    String root = type.path("type").asText();
    return root.startsWith("TIMESTAMP")
        ? "TIMESTAMP("
            + type.path("precision")
            + ")"
            + (root.contains("LOCAL") ? " WITH LOCAL TIME ZONE" : "")
            + (type.path("nullable").asBoolean(true) ? "" : " NOT NULL")
        : type.toString();
  }

  static String nullable(String type) {
    return StringUtils.removeEnd(type, " NOT NULL");
  }

  static boolean isInstant(String type) {
    return type.contains("WITH LOCAL TIME ZONE");
  }

  private static String brief(String type) {
    return type.replace("VARCHAR(2147483647)", "STRING").replace("VARBINARY(2147483647)", "BYTES");
  }
}
