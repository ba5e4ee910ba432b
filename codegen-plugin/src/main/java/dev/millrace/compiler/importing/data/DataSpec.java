package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.importing.PrintedFiles;
import dev.millrace.compiler.importing.PrintedFiles.Column;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.format.LooseName;
import dev.millrace.runtime.format.csv.Csv;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.RowType;

/** Makes the spec of files whose columns are known, once every row has been read under it. */
final class DataSpec {
  private DataSpec() {}

  static PrintedFiles of(DataSet data, Format format, List<Column> inFiles, Problems problems) {
    List<Column> columns = new ArrayList<>(inFiles);
    columns.addAll(inFolders(data, inFiles));
    RowType row =
        new RowType(
            columns.stream().map(each -> new RowType.RowField(each.name(), each.type())).toList());
    Map<String, String> options = new LinkedHashMap<>(data.options());
    options.putAll(format.prefixed());
    PrintedFiles spec =
        new PrintedFiles(data.original(), data.original().shown(), "", format.name(), options);
    columns.forEach(spec::add);
    if (BadRows.of(data.files(), format, row, (values, place) -> {}).report(problems)) {
      spec.reject();
    }
    return spec;
  }

  /** The columns that folders such as {@code year=2024} give to every file. */
  private static List<Column> inFolders(DataSet data, List<Column> inFiles) {
    List<String> taken = inFiles.stream().map(column -> LooseName.of(column.name())).toList();
    List<String> names = new ArrayList<>(data.files().get(0).partition().keySet());
    Collections.reverse(names);
    data.files().forEach(file -> names.retainAll(file.partition().keySet()));
    names.removeIf(name -> !Text.canBeName(name) || taken.contains(LooseName.of(name)));
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      Values values = Values.ofFolders(data.format());
      for (DataFile file : data.files()) {
        String value = file.partition().get(name);
        if (value != null) {
          values.add(value, new Place(file, 1));
        }
      }
      // No option reaches a folder's name, so a type that needs one cannot be had.
      Conventions plain = new Conventions(new Format(new Csv(), Map.of()), List.of(values), true);
      Guess guess = plain.format().options().isEmpty() ? plain.guess(values) : Guess.text("");
      columns.add(new Column(name, guess.type(), "", List.of("from the folders' names")));
    }
    return columns;
  }
}
