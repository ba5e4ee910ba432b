package dev.millrace.sample;

import static dev.millrace.testkit.Expect.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.millrace.sample.pipelines.visits.PerMinute;
import dev.millrace.sample.pipelines.visits.Rejects;
import dev.millrace.sample.pipelines.visits.Visits;
import dev.millrace.sample.pipelines.visits.VisitsPipeline;
import dev.millrace.testkit.Scenario;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests in Java, which a renamed column breaks at compile time. */
class VisitsTest {
  private static final LocalDateTime TEN = LocalDateTime.of(2026, 3, 2, 10, 0);

  private final Scenario closed =
      Scenario.of(new VisitsPipeline())
          .given(Visits.TYPE, new Visits("home", TEN), new Visits("home", TEN.plusSeconds(50)))
          .watermark(Visits.TYPE, TEN.plusMinutes(1));

  @Test
  void aClosedMinuteIsCountedOnce() {
    closed
        .restart()
        .expect(
            rows(PerMinute.TYPE, new PerMinute(TEN, TEN.plusMinutes(1), "home", 2L)),
            rows(Rejects.TYPE));
  }

  @Test
  void aLateVisitIsRejected() {
    List<Rejects> rejects = closed.given(Visits.TYPE, new Visits("cart", TEN)).rows(Rejects.TYPE);

    assertEquals(List.of("per_minute"), rejects.stream().map(Rejects::relation).toList());
  }
}
