package dev.millrace.runtime.launcher.start;

import dev.millrace.runtime.Job;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.graph.StreamGraph;

/**
 * A job that is ready to be submitted.
 *
 * @param sinks the last step of each sink, by the sink's name
 */
public record Plan(Job job, StreamGraph graph, Map<String, Transformation<?>> sinks) {
  public String name() {
    return job.pipeline().name();
  }

  public boolean hasCheckpoints() {
    return job.pipeline().isStreaming() && graph.getCheckpointConfig().isCheckpointingEnabled();
  }

  /** The job's page in the web UI at this address. */
  public String linkOn(URI cluster) {
    return linkTo(graph.getJobID(), cluster);
  }

  public static String linkTo(JobID job, URI cluster) {
    return cluster + "/#/job/running/" + job + "/overview";
  }

  /** Every step once, in the order in which the planner made them. */
  public List<Transformation<?>> steps() {
    SortedMap<Integer, Transformation<?>> found = new TreeMap<>();
    Deque<Transformation<?>> open = new ArrayDeque<>(sinks.values());
    while (!open.isEmpty()) {
      Transformation<?> step = open.pop();
      if (found.put(step.getId(), step) == null) {
        open.addAll(step.getInputs());
      }
    }
    return List.copyOf(found.values());
  }
}
