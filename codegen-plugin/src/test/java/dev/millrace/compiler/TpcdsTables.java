package dev.millrace.compiler;

import static io.trino.tpcds.Table.CATALOG_SALES;
import static io.trino.tpcds.Table.CUSTOMER;
import static io.trino.tpcds.Table.CUSTOMER_ADDRESS;
import static io.trino.tpcds.Table.CUSTOMER_DEMOGRAPHICS;
import static io.trino.tpcds.Table.DATE_DIM;
import static io.trino.tpcds.Table.ITEM;
import static io.trino.tpcds.Table.PROMOTION;
import static io.trino.tpcds.Table.REASON;
import static io.trino.tpcds.Table.STORE;
import static io.trino.tpcds.Table.STORE_RETURNS;
import static io.trino.tpcds.Table.STORE_SALES;
import static io.trino.tpcds.Table.WEB_SALES;
import static java.util.stream.Collectors.joining;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The TPC-DS tables at a hundredth of scale 1, in the generator's text form. */
final class TpcdsTables {
  private static final Session SESSION = Session.getDefaultSession().withScale(0.01);

  /** The rows of the calendar that hold the years with sales. */
  private static final int FIRST_DAY = 35_700;

  private static final int LAST_DAY = 38_200;

  private TpcdsTables() {}

  static void writeTo(Path folder) throws IOException {
    Set<Long> demographics = new TreeSet<>();
    for (Table table :
        List.of(
            STORE_SALES,
            STORE_RETURNS,
            CATALOG_SALES,
            WEB_SALES,
            CUSTOMER,
            CUSTOMER_ADDRESS,
            ITEM,
            PROMOTION,
            REASON,
            STORE)) {
      List<List<String>> rows =
          rows(Results.constructResults(table, SESSION.withTable(table))).toList();
      write(folder, table, rows.stream());
      if (table == STORE_SALES || table == CUSTOMER) {
        int key =
            table.getColumn(table == CUSTOMER ? "c_current_cdemo_sk" : "ss_cdemo_sk").getPosition();
        rows.stream()
            .map(row -> row.get(key))
            .filter(Objects::nonNull)
            .map(Long::valueOf)
            .forEach(demographics::add);
      }
    }
    // These two are as large at any scale, so they get only the rows that can be joined.
    write(folder, DATE_DIM, rows(DATE_DIM, FIRST_DAY, LAST_DAY));
    write(
        folder,
        CUSTOMER_DEMOGRAPHICS,
        demographics.stream().flatMap(key -> rows(CUSTOMER_DEMOGRAPHICS, key, key)));
  }

  private static Stream<List<String>> rows(Table table, long first, long last) {
    return rows(Results.constructResults(table, first, last, SESSION.withTable(table)));
  }

  private static Stream<List<String>> rows(Results results) {
    return StreamSupport.stream(results.spliterator(), false)
        .map(withChildren -> withChildren.get(0));
  }

  private static void write(Path folder, Table table, Stream<List<String>> rows)
      throws IOException {
    Files.write(
        folder.resolve(table.getName() + ".dat"),
        rows.map(
                row ->
                    row.stream()
                        .map(value -> Objects.requireNonNullElse(value, "") + "|")
                        .collect(joining()))
            .toList());
  }
}
