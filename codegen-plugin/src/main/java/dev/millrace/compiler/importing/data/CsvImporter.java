package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.importing.Importer;
import dev.millrace.compiler.importing.Original;
import dev.millrace.compiler.importing.PrintedFiles.Column;
import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.runtime.format.csv.Csv;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;

/** Imports delimited text: it finds the table's shape, then reads every cell as text. */
public final class CsvImporter implements Importer {
  @Override
  public Node.Mapping spec(Original original, Problems problems) {
    DataSet data = DataSet.of(original, new Csv(), problems);
    Supplier<Values> blank = Values.of(data.format());
    CsvShape shape = CsvShape.of(data, blank, problems);
    List<String> names = shape.names();
    List<Values> cells = names.stream().map(name -> blank.get()).toList();
    RowType texts =
        new RowType(
            names.stream()
                .map(name -> new RowType.RowField(name, VarCharType.STRING_TYPE))
                .toList());
    // The bad rows are reported when the types are checked.
    var unused =
        BadRows.of(
            data.files(),
            shape.format(),
            texts,
            (row, place) -> {
              for (int cell = 0; cell < cells.size(); cell++) {
                if (!row.isNullAt(cell)) {
                  cells.get(cell).add(row.getString(cell).toString(), place);
                }
              }
            });

    Conventions conventions = new Conventions(shape.format(), cells, shape.delimiter().equals(","));
    List<Column> columns = new ArrayList<>();
    for (int cell = 0; cell < names.size(); cell++) {
      Guess guess = conventions.guess(cells.get(cell));
      String name = names.get(cell);
      List<String> remarks = new ArrayList<>(shape.remarks(name));
      remarks.addAll(guess.explain(name, problems));
      columns.add(new Column(name, guess.type(), "", remarks));
    }
    return DataSpec.of(data, conventions.format(), columns, problems).finish();
  }
}
