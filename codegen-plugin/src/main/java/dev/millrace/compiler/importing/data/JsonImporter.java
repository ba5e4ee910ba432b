package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.importing.Importer;
import dev.millrace.compiler.importing.Original;
import dev.millrace.compiler.importing.PrintedFiles;
import dev.millrace.compiler.importing.PrintedFiles.Column;
import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.Sql;
import dev.millrace.runtime.format.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** Imports JSON objects: each key that any of them has becomes a column. */
public final class JsonImporter implements Importer {
  @Override
  public Node.Mapping spec(Original original, Problems problems) {
    DataSet data = DataSet.of(original, new Json(), problems);
    JsonKeys found = new JsonKeys(data, problems);
    Map<String, JsonShape> keys = found.find();
    if (keys.isEmpty()) {
      BadRows.of(data.files(), data.format(), DataFile.NO_COLUMNS, (row, place) -> {})
          .report(problems);
      throw ProblemKind.CANNOT_IMPORT
          .at(original.start(), "there is no object with a key")
          .abandon();
    }
    Conventions conventions =
        new Conventions(
            data.format(), keys.values().stream().flatMap(JsonShape::leaves).toList(), true);
    List<Column> columns = new ArrayList<>();
    keys.forEach(
        (key, shape) -> {
          List<String> remarks = new ArrayList<>();
          LogicalType type = shape.type(key, conventions, remarks, problems);
          columns.add(new Column(key, type, "", remarks));
        });
    PrintedFiles spec = DataSpec.of(data, conventions.format(), columns, problems);
    if (found.objects() == data.files().size()) {
      unwrap(columns, spec);
    }
    return spec.finish();
  }

  /**
   * A file that is one object around one list of objects, as a service answers, means that list.
   */
  private static void unwrap(List<Column> columns, PrintedFiles spec) {
    List<Column> lists =
        columns.stream()
            .filter(
                column ->
                    column.type() instanceof ArrayType array
                        && array.getElementType() instanceof RowType)
            .toList();
    if (lists.size() != 1) {
      return;
    }
    List<String> fields = ((RowType) lists.get(0).type().getChildren().get(0)).getFieldNames();
    if (fields.size() > 1
        && fields.stream().allMatch(Text::canBeName)
        && columns.stream().map(Column::name).noneMatch(fields::contains)) {
      String name = lists.get(0).name();
      String list = name.matches("[A-Za-z_]\\w*") ? name : Sql.quote(name);
      spec.view("items")
          .put(
              "unnest",
              Node.flowMapping().put("of", list).put("as", "item").put("keep-empty", "true"))
          .put("except", Node.flowList().add(name));
    }
  }
}
