package dev.millrace.compiler.report;

import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.explain.Explanation;
import dev.millrace.runtime.launcher.local.LocalSettings;
import dev.millrace.runtime.launcher.start.Start;
import java.nio.file.Path;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.config.OptimizerConfigOptions;

/** Plans a pipeline as {@code job explain} does, so that the steps have the same numbers. */
final class Plans {
  private Plans() {}

  static Explanation of(CompiledPipeline compiled, String environment) {
    try {
      return of(compiled, environment, new Configuration());
    } catch (RuntimeException unreadable) {
      // The optimizer asks files for their sizes, which the machine of a build may not be able to.
      return of(
          compiled,
          environment,
          new Configuration()
              .set(OptimizerConfigOptions.TABLE_OPTIMIZER_SOURCE_REPORT_STATISTICS_ENABLED, false));
    }
  }

  private static Explanation of(
      CompiledPipeline compiled, String environment, Configuration forced) {
    Pipeline pipeline = compiled.interpreted();
    // No job starts, so nothing is written to this state folder.
    Configuration local = LocalSettings.defaults(pipeline.info(), Path.of("unused"));
    return new Start(pipeline, compiled.standIns(environment), forced).explanationOn(local);
  }
}
