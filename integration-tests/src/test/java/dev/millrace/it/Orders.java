package dev.millrace.it;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Seeded messages for the shop example, and what it must make of them, worked out without Flink.
 */
final class Orders {
  private static final LocalDateTime OPENING = LocalDateTime.of(2026, 3, 10, 8, 0);
  private static final Duration SPAN = Duration.ofHours(10);
  private static final int MOST_DISORDER_MILLIS = 4000;
  private static final int UNKNOWN_PRODUCT = 999;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");

  record Product(int id, String category, BigDecimal price) {
    /** From a row of {@code Postgres.rows}. */
    static Product parse(String row) {
      List<String> cells = List.of(row.substring(1, row.length() - 1).split(","));
      return new Product(
          Integer.parseInt(cells.get(0)), cells.get(1), new BigDecimal(cells.get(2)));
    }
  }

  private record Sum(long orders, BigDecimal revenue) {
    Sum plus(Sum other) {
      return new Sum(orders + other.orders, revenue.add(other.revenue));
    }
  }

  private final List<String> messages = new ArrayList<>();
  private final Map<String, Sum> minutes = new TreeMap<>();
  private final Map<String, Sum> totals = new TreeMap<>();
  private final List<String> rejects = new ArrayList<>();

  /**
   * About one in a hundred is rejected. The last come a day later, and close every window but their
   * own.
   *
   * @param lateFrom the first that may be a day old, by when a window must have closed
   * @param closers how many come a day later: one for each partition
   */
  Orders(int count, int lateFrom, int closers, List<Product> products) {
    Random random = new Random(count);
    for (int id = 0; id < count; id++) {
      Product product = products.get(random.nextInt(products.size()));
      int quantity = 1 + random.nextInt(9);
      LocalDateTime at =
          OPENING
              .plus(SPAN.multipliedBy(id).dividedBy(count))
              .minus(Duration.ofMillis(random.nextInt(MOST_DISORDER_MILLIS)));
      int dice = random.nextInt(400);
      if (id >= count - closers) {
        sell(id, product, quantity, OPENING.plusDays(1));
      } else if (dice == 0) {
        messages.add("{\"id\":" + id + ",\"product\":");
        rejects.add("orders " + id);
      } else if (dice == 1) {
        messages.add(json(id, product.id(), 0, at));
        rejects.add("orders " + id);
      } else if (dice == 2) {
        messages.add(json(id, UNKNOWN_PRODUCT, quantity, at));
        rejects.add("sales " + id);
      } else if (dice == 3 && id >= lateFrom) {
        sell(id, product, quantity, at.minusDays(1));
        rejects.add("minutes " + id);
      } else {
        String window = TIME.format(at.truncatedTo(ChronoUnit.MINUTES));
        minutes.merge(
            window + "," + product.category(), sell(id, product, quantity, at), Sum::plus);
      }
    }
  }

  List<String> messages() {
    return messages;
  }

  /** Each as {@code (start,category,orders,revenue)}, in order. */
  List<String> minutes() {
    return rowsOf(minutes);
  }

  /** Each as {@code (category,orders,revenue)}, in order. */
  List<String> totals() {
    return rowsOf(totals);
  }

  /** The relation that rejects each order, and its id, in order. */
  List<String> rejects() {
    return rejects.stream().sorted().toList();
  }

  private Sum sell(int id, Product product, int quantity, LocalDateTime at) {
    messages.add(json(id, product.id(), quantity, at));
    Sum sale = new Sum(1, product.price().multiply(BigDecimal.valueOf(quantity)));
    totals.merge(product.category(), sale, Sum::plus);
    return sale;
  }

  private static String json(int id, int product, int quantity, LocalDateTime at) {
    return "{\"id\":%d,\"product\":%d,\"quantity\":%d,\"at\":\"%s\"}"
        .formatted(id, product, quantity, TIME.format(at));
  }

  private static List<String> rowsOf(Map<String, Sum> sums) {
    return sums.entrySet().stream()
        .map(
            sum ->
                "(%s,%d,%s)"
                    .formatted(sum.getKey(), sum.getValue().orders(), sum.getValue().revenue()))
        .toList();
  }
}
