package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** DuckDB, with a table for each relation that has been drawn. */
final class Oracle implements AutoCloseable {
  private final Connection connection;

  Oracle() {
    try {
      connection = DriverManager.getConnection("jdbc:duckdb:");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    // The tables are tiny, and a query run as written leaves the fewest ways to be wrong.
    execute("SET threads = 1; SET autoinstall_known_extensions = false; PRAGMA disable_optimizer");
  }

  void define(String table, String query) {
    execute("CREATE OR REPLACE TABLE " + table + " AS " + query);
  }

  int count(String query) {
    return Integer.parseInt(rows("SELECT count(*) FROM (" + query + ")").get(0).get(0));
  }

  /** Whether two rows of a query are alike in all these expressions. */
  boolean hasTies(String query, List<Term> keys) {
    String list = keys.stream().map(Term::sql).collect(joining(", "));
    return count(query) > count("SELECT DISTINCT " + list + " FROM (" + query + ")");
  }

  /** The values are spelled as Java spells them, which is how a print sink does. */
  List<List<String>> rows(String query) {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int index = 1; index <= result.getMetaData().getColumnCount(); index++) {
          Object value = result.getObject(index);
          row.add(
              value instanceof Array array
                  ? Arrays.toString((Object[]) array.getArray())
                  : value instanceof Timestamp
                      ? result.getObject(index, LocalDateTime.class).toString()
                      : String.valueOf(value));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(query, e);
    }
  }

  private void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
