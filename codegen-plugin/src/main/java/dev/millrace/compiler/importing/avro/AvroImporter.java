package dev.millrace.compiler.importing.avro;

import dev.millrace.compiler.importing.Importer;
import dev.millrace.compiler.importing.Original;
import dev.millrace.compiler.importing.PrintedFiles;
import dev.millrace.compiler.importing.avro.AvroSchema.Field;
import dev.millrace.compiler.importing.avro.AvroSchema.Fields;
import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import java.util.List;
import java.util.Map;

/** Imports an Avro schema, as a source that reads files of its records. */
public final class AvroImporter implements Importer {
  @Override
  public Node.Mapping spec(Original original, Problems problems) {
    Fields record = new AvroSchema(problems).root(JsonValue.of(original.text()));
    if (record.kept().isEmpty()) {
      throw record.schema().wrong("the record has no field that can be a column");
    }
    PrintedFiles spec =
        new PrintedFiles(
            original,
            "data/" + original.name(),
            record.schema().text("doc").strip(),
            "avro",
            Map.of());
    for (Field field : record.kept()) {
      String name = field.name().text();
      List<String> remarks =
          field.held().remarks().stream()
              .map(
                  remark ->
                      (remark.path().isEmpty() ? "" : name + remark.path() + ": ") + remark.text())
              .toList();
      spec.add(new PrintedFiles.Column(name, field.held().type(), field.doc(), remarks));
    }
    record
        .leftOut()
        .forEach(
            remark -> spec.commentOnColumns(remark.path().substring(1) + ": " + remark.text()));
    leaveUnread(record.kept(), spec, problems);
    return spec.finish();
  }

  /**
   * Flink 2.2.1 asks an Avro file for a string or bytes where it has an enum or a fixed, which Avro
   * refuses. A column that no view reads is not asked for.
   */
  private static void leaveUnread(List<Field> fields, PrintedFiles spec, Problems problems) {
    List<Field> blocked =
        fields.stream().filter(field -> !field.held().obstacle().isEmpty()).toList();
    boolean hasOthers = blocked.size() < fields.size();
    for (Field field : blocked) {
      problems.add(
          ProblemKind.IMPORT_DIFFERS
              .at(
                  field.name().location(),
                  "'%s' holds %s, which Flink cannot read from an Avro file"
                      .formatted(field.name().text(), field.held().obstacle()))
              .hint(hasOthers ? "the spec declares the column, and prints the others" : ""));
    }
    if (!blocked.isEmpty() && hasOthers) {
      spec.view("readable")
          .put(
              "except",
              Node.flowList().addAll(blocked.stream().map(field -> field.name().text()).toList()))
          .comment("Flink cannot read an enum or a fixed from an Avro file.");
    }
  }
}
