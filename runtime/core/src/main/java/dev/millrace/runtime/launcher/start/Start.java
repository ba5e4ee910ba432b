package dev.millrace.runtime.launcher.start;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.explain.Explanation;
import dev.millrace.runtime.launcher.console.Secrets;
import dev.millrace.runtime.upgrade.RestoreGuard;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.StatementSet;

/**
 * A pipeline with everything that the user gave to start it.
 *
 * @param commandLine the Flink settings from {@code -D} and {@code --parallelism}
 */
public record Start(Pipeline pipeline, Arguments arguments, Configuration commandLine) {
  public PipelineInfo info() {
    return pipeline.info();
  }

  public boolean acceptsStateChanges() {
    return commandLine.get(RestoreGuard.ACCEPT);
  }

  /** The settings in force on a host that has these. */
  public Configuration settingsOn(Configuration host) {
    return pipeline.settings(arguments).layered(info(), host, commandLine);
  }

  /** This start with settings that neither the spec nor the user can override. */
  public Start forcing(Configuration settings) {
    Configuration all = new Configuration(commandLine);
    all.addAll(settings);
    return new Start(pipeline, arguments, all);
  }

  public Secrets secrets() {
    return Secrets.of(info(), arguments);
  }

  public Explanation explanationOn(Configuration host) {
    return Explanation.of(pipeline, Job.open(pipeline, arguments, host, commandLine));
  }

  /** The plan in Flink's words. */
  public String explainOn(Configuration host) {
    Job job = Job.open(pipeline, arguments, host, commandLine);
    return job.explain(pipeline.define(job));
  }

  public Plan planOn(Configuration host) {
    return plan(host, false);
  }

  /** With the spec's names on its operators, which may take the planner a second pass. */
  public Plan planForUiOn(Configuration host) {
    return plan(host, true);
  }

  private Plan plan(Configuration host, boolean namesOperators) {
    Job job = Job.open(pipeline, arguments, host, commandLine);
    StatementSet statements = pipeline.define(job);
    StreamGraph graph = job.plan(statements);
    graph.setJobId(new JobID());
    if (namesOperators) {
      OperatorNames.give(graph, job.steps());
    }
    return new Plan(job, graph, job.lastSteps());
  }
}
