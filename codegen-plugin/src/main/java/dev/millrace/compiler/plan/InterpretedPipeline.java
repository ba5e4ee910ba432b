package dev.millrace.compiler.plan;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Interpreter;
import dev.millrace.compiler.code.Method;
import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Outline;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.RelationType;
import dev.millrace.runtime.Settings;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.config.OptimizerConfigOptions;
import org.jspecify.annotations.Nullable;

/** Runs the code of a pipeline's class. */
record InterpretedPipeline(
    List<Param<?>> params,
    Map<String, RelationType<?>> types,
    Code infoCode,
    Method settingsMethod,
    Method defineMethod,
    Outline outline)
    implements Pipeline {

  @Override
  public PipelineInfo info() {
    return interpreter(null).evaluate(infoCode, PipelineInfo.class);
  }

  @Override
  public Settings settings(Arguments arguments) {
    return (Settings) interpreter(arguments).run(settingsMethod, List.of(arguments));
  }

  @Override
  public StatementSet define(Job job) {
    return (StatementSet) run(defineMethod, job);
  }

  Object run(Method method, Job job) {
    return interpreter(job.arguments()).run(method, List.of(job));
  }

  /** The build reads no data, so the optimizer gets no row counts. */
  Job open(Arguments arguments) {
    Configuration build = new Configuration();
    build.set(OptimizerConfigOptions.TABLE_OPTIMIZER_SOURCE_REPORT_STATISTICS_ENABLED, false);
    return Job.open(this, arguments, new Configuration(), build);
  }

  private Interpreter interpreter(@Nullable Arguments arguments) {
    return new Interpreter(new Interpreter.Constants(params, types, arguments));
  }
}
