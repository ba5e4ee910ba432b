package dev.millrace.testkit.run;

import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Lets Calcite plan as it does in production, though tests run with assertions on. Flink 2.2.1
 * estimates some selectivities above 1, which is harmless, but Calcite asserts against it.
 */
public final class PlannerAssertions implements LauncherSessionListener {
  /** A class decides when it is first used, which may be in a test that has no part in Millrace. */
  @Override
  public void launcherSessionOpened(LauncherSession session) {
    TestJob.relaxPlanner();
  }
}
