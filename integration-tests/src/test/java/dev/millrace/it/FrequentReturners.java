package dev.millrace.it;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** TPC-DS query 1 in plain Java, since no answer is published for a tiny scale. */
record FrequentReturners(Path folder) {
  List<String> of(int year, String state) throws IOException {
    Set<String> days = keysWhere("date_dim", 6, Integer.toString(year));
    Set<String> stores = keysWhere("store", 24, state);
    Map<String, String> ids =
        rows("customer").stream().collect(toMap(row -> row[0], row -> row[1]));

    Map<String, Map<String, BigDecimal>> byStoreAndCustomer = new HashMap<>();
    for (String[] row : rows("store_returns")) {
      if (days.contains(row[0]) && stores.contains(row[7]) && !row[11].isEmpty()) {
        byStoreAndCustomer
            .computeIfAbsent(row[7], store -> new HashMap<>())
            .merge(row[3], new BigDecimal(row[11]), BigDecimal::add);
      }
    }

    List<String> found = new ArrayList<>();
    for (Map<String, BigDecimal> customers : byStoreAndCustomer.values()) {
      customers.forEach(
          (customer, returned) -> {
            if (ids.containsKey(customer) && isWellAboveAverage(returned, customers.values())) {
              found.add(ids.get(customer));
            }
          });
    }
    return found.stream().sorted().limit(100).toList();
  }

  private static boolean isWellAboveAverage(BigDecimal value, Collection<BigDecimal> all) {
    BigDecimal sum = all.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    BigDecimal scaled = value.multiply(BigDecimal.valueOf(all.size()));
    return scaled.compareTo(sum.multiply(new BigDecimal("1.2"))) > 0;
  }

  private Set<String> keysWhere(String table, int column, String value) throws IOException {
    return rows(table).stream()
        .filter(row -> row[column].equals(value))
        .map(row -> row[0])
        .collect(toSet());
  }

  private List<String[]> rows(String table) throws IOException {
    return Files.readAllLines(folder.resolve(table + ".dat")).stream()
        .map(line -> line.split("\\|", -1))
        .toList();
  }
}
