package dev.millrace.benchmarks.job;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a batch script of Flink SQL on DuckDB, which reads the same files in place. */
public final class DuckDbSql {
  private static final Pattern CSV_TABLE =
      Pattern.compile(
          "(?s)CREATE TABLE (\\w+) \\((.*)\\) WITH .*'path' = ('.*?').*-delimiter' = ('.').*");
  private static final Pattern COLUMN = Pattern.compile("(\\w+) (\\w+(?:\\(.*?\\))?)");

  private DuckDbSql() {}

  /** Takes a script and the number of threads. */
  public static void main(String[] arguments) throws IOException, SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
        Statement session = database.createStatement()) {
      session.execute("SET threads = " + Integer.parseInt(arguments[1]));
      // Where Flink sorts them.
      session.execute("SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
      for (String statement : Script.read(Path.of(arguments[0])).statements()) {
        if (Script.isQuery(statement)) {
          StartMark.write();
          print(session.executeQuery(statement));
        } else {
          session.execute(translated(statement));
        }
      }
    }
  }

  private static String translated(String statement) {
    Matcher table = CSV_TABLE.matcher(statement);
    if (!table.matches()) {
      return statement;
    }
    String columns =
        COLUMN
            .matcher(table.group(2))
            .results()
            .map(column -> "%s: '%s'".formatted(column.group(1), column.group(2)))
            .collect(joining(", "));
    return """
        CREATE VIEW %s AS
        FROM read_csv(%s, delim = %s, header = false, auto_detect = false, columns = {%s})
        """
        .formatted(table.group(1), table.group(3), table.group(4), columns);
  }

  /** Prints as Flink's {@code print} sink does. */
  private static void print(ResultSet rows) throws SQLException {
    int columns = rows.getMetaData().getColumnCount();
    while (rows.next()) {
      StringJoiner row = new StringJoiner(", ", "+I[", "]");
      for (int column = 1; column <= columns; column++) {
        row.add(rows.getString(column));
      }
      System.out.println(row);
    }
  }
}
