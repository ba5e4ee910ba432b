package dev.millrace.sample;

import dev.millrace.runtime.Relation;
import dev.millrace.runtime.stream.Change;
import dev.millrace.runtime.stream.Streams;
import dev.millrace.sample.pipelines.orders.OrderLines;
import dev.millrace.sample.pipelines.orders.Orders;
import dev.millrace.sample.pipelines.orders.Totals;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.util.Collector;

/**
 * Feeds the views of orders.yaml from a DataStream, and reads the totals back as typed changes. A
 * line on the socket is a whole basket, such as {@code ann tea:4.5:2 milk:1:3}.
 */
public final class Baskets {
  /** Flink would otherwise listen on every network interface. */
  private static final Configuration LOOPBACK =
      Configuration.fromMap(
          Map.of("rest.bind-address", "127.0.0.1", "jobmanager.bind-host", "127.0.0.1"));

  private Baskets() {}

  /** Its fields feed the columns of {@code order_lines} by name, whatever their order. */
  public record Item(String product, double quantity, double price, String user) {}

  /** Takes the port of a server on this machine, and ends when that server closes. */
  public static void main(String[] arguments) throws Exception {
    int port = arguments.length == 0 ? 9898 : Integer.parseInt(arguments[0]);
    StreamExecutionEnvironment streams =
        StreamExecutionEnvironment.createLocalEnvironment(1, LOOPBACK);
    StreamTableEnvironment tables = StreamTableEnvironment.create(streams);

    DataStream<Item> items =
        streams.socketTextStream("127.0.0.1", port).flatMap(Baskets::split).returns(Item.class);
    Relation<OrderLines> lines = Streams.feed(OrderLines.TYPE, tables, items);
    Relation<Totals> totals = Totals.from(Orders.from(lines));
    DataStream<Change<Totals>> changes = Streams.changes(totals);
    changes.map(Baskets::describe).print();

    streams.execute("baskets");
  }

  private static void split(String basket, Collector<Item> items) {
    String[] words = basket.strip().split("\\s+", -1);
    for (int index = 1; index < words.length; index++) {
      String[] parts = words[index].split(":", -1);
      if (parts.length != 3) {
        throw new IllegalArgumentException(
            "'%s' in '%s' is not PRODUCT:PRICE:QUANTITY".formatted(words[index], basket));
      }
      double price = Double.parseDouble(parts[1]);
      double quantity = Double.parseDouble(parts[2]);
      items.collect(new Item(parts[0], quantity, price, words[0]));
    }
  }

  private static String describe(Change<Totals> change) {
    Totals total = change.row();
    return "%s %s has spent %s on %s"
        .formatted(change.kind().shortString(), total.user(), total.amount(), total.product());
  }
}
