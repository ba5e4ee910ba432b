package dev.millrace.sample.tpcds;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Writes TPC-DS tables in the benchmark's text form, as UTF-8: each value ends with a bar. */
public final class TpcdsData {
  private TpcdsData() {}

  /** Takes a folder, a scale factor, and table names between commas or {@code all}. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]).toAbsolutePath().normalize());
    Session session = Session.getDefaultSession().withScale(Double.parseDouble(arguments[1]));
    List<Table> tables =
        arguments[2].equals("all")
            ? Table.getBaseTables()
            : Arrays.stream(arguments[2].split(",")).map(Table::getTable).toList();
    for (Table table : tables) {
      Path file = folder.resolve(table.getName() + ".dat");
      // Only a whole table gets the name that a job reads.
      Path draft = folder.resolve("." + table.getName() + ".draft");
      long rows = write(table, session.withTable(table), draft);
      Files.move(draft, file, StandardCopyOption.REPLACE_EXISTING);
      System.out.println(file + ": " + rows + " rows");
    }
  }

  private static long write(Table table, Session session, Path file) throws IOException {
    long rows = 0;
    try (Writer out = Files.newBufferedWriter(file)) {
      for (List<List<String>> rowAndItsChildren : Results.constructResults(table, session)) {
        for (String value : rowAndItsChildren.get(0)) {
          out.write(Objects.requireNonNullElse(value, ""));
          out.write('|');
        }
        out.write('\n');
        rows++;
      }
    }
    return rows;
  }
}
