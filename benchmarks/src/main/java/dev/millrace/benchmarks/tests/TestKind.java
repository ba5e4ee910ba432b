package dev.millrace.benchmarks.tests;

import static dev.millrace.testkit.Expect.rows;

import dev.millrace.sample.pipelines.orders.OrderLines;
import dev.millrace.sample.pipelines.orders.OrdersPipeline;
import dev.millrace.sample.pipelines.orders.Totals;
import dev.millrace.sample.pipelines.visits.PerMinute;
import dev.millrace.sample.pipelines.visits.Rejects;
import dev.millrace.sample.pipelines.visits.Visits;
import dev.millrace.sample.pipelines.visits.VisitsPipeline;
import dev.millrace.testkit.Scenario;
import java.time.LocalDateTime;
import java.util.List;

/** The tests that are timed. Each round has other rows, and checks its result. */
enum TestKind {
  SHARED_PLAN("orders"),
  OWN_PLAN("orders, with other params each time, so that each test is planned"),
  OWN_CLUSTER("orders, by hand, with a mini cluster of its own"),
  RESTART("visits, with a watermark, a restart and a late row");

  private static final LocalDateTime TEN = LocalDateTime.of(2026, 3, 2, 10, 0);

  private final String label;

  TestKind(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  void run(int round) throws Exception {
    String user = "user " + round;
    List<OrderLines> lines =
        List.of(
            new OrderLines(user, "tea", 4.5, 2.0),
            new OrderLines("ann", "milk", 1.0, 3.0),
            new OrderLines(user, "tea", 4.5, 1.0));
    List<Totals> totals = List.of(new Totals(user, "tea", 13.5), new Totals("ann", "milk", 3.0));
    switch (this) {
      case SHARED_PLAN, OWN_PLAN ->
          Scenario.of(new OrdersPipeline())
              .param(OrdersPipeline.PORT, this == OWN_PLAN ? round : 0)
              .given(OrderLines.TYPE, lines)
              .expect(rows(Totals.TYPE, totals));
      case OWN_CLUSTER -> HandWrittenTest.run(lines, totals);
      case RESTART ->
          Scenario.of(new VisitsPipeline())
              .given(Visits.TYPE, new Visits(user, TEN))
              .watermark(Visits.TYPE, TEN.plusMinutes(1))
              .restart()
              .given(Visits.TYPE, new Visits(user, TEN))
              .expect(
                  rows(PerMinute.TYPE, new PerMinute(TEN, TEN.plusMinutes(1), user, 1L)),
                  rows(Rejects.TYPE, new Rejects("per_minute", null, null, null))
                      .comparing(Rejects.RELATION));
    }
  }
}
