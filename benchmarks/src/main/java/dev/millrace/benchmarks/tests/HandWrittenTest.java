package dev.millrace.benchmarks.tests;

import dev.millrace.runtime.Relation;
import dev.millrace.runtime.launcher.local.LocalSettings;
import dev.millrace.runtime.stream.Change;
import dev.millrace.runtime.stream.Streams;
import dev.millrace.sample.pipelines.orders.OrderLines;
import dev.millrace.sample.pipelines.orders.Orders;
import dev.millrace.sample.pipelines.orders.Totals;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.test.util.MiniClusterWithClientResource;
import org.junit.jupiter.api.Assertions;

/** The test of {@code orders} in Flink's usual way, on the same generated views. */
final class HandWrittenTest {
  private static final int MOST_CHANGES = 100;

  private HandWrittenTest() {}

  static void run(List<OrderLines> lines, List<Totals> expected) throws Exception {
    MiniClusterWithClientResource cluster =
        new MiniClusterWithClientResource(
            new MiniClusterResourceConfiguration.Builder()
                .setConfiguration(LocalSettings.fixed())
                .setNumberSlotsPerTaskManager(1)
                .build());
    cluster.before();
    try {
      StreamExecutionEnvironment streams = StreamExecutionEnvironment.getExecutionEnvironment();
      StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
      Relation<OrderLines> given =
          Streams.feed(
              OrderLines.TYPE, tables, streams.fromData(lines, Streams.typeOf(OrderLines.TYPE)));
      Set<Totals> totals = new HashSet<>();
      for (Change<Totals> change :
          Streams.changes(Totals.from(Orders.from(given))).executeAndCollect(MOST_CHANGES)) {
        if (change.adds()) {
          totals.add(change.row());
        } else {
          totals.remove(change.row());
        }
      }
      Assertions.assertEquals(Set.copyOf(expected), totals);
    } finally {
      cluster.after();
    }
  }
}
