package dev.millrace.benchmarks.suite;

import dev.millrace.benchmarks.race.Race;
import java.io.IOException;

/** Where a suite hands each race, while its project and its servers are there. */
public interface Track {
  void hold(Race race) throws IOException, InterruptedException;
}
