package dev.millrace.runtime.launcher.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.launcher.console.Secrets;
import dev.millrace.runtime.launcher.start.Plan;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.api.config.TableConfigOptions;

/**
 * What a job's state depends on. Flink restores state into any operator of the same shape, even one
 * that now computes something else, so a resume compares these first.
 *
 * @param digests a digest of each part of the job, under the words that name it to the user
 */
public record Fingerprint(Map<String, String> digests) {
  private static final int ID_DIGITS = 16;
  private static final List<ConfigOption<?>> SETTINGS =
      List.of(TableConfigOptions.LOCAL_TIME_ZONE, ExecutionConfigOptions.IDLE_STATE_RETENTION);

  /** The planner numbers its nodes across all that a process has planned. */
  private static final Pattern NODE_NUMBER = Pattern.compile("^\\[\\d+]:|\\[\\d+]$");

  /** Secrets are left out, so that changing a password keeps the state. */
  public static Fingerprint of(Plan plan, Secrets secrets) {
    Job job = plan.job();
    Map<String, String> parts = new TreeMap<>();
    parts.put("the plan", describe(plan.steps()));
    for (Param<?> param : job.pipeline().params()) {
      if (!param.isSecret()) {
        job.arguments().find(param).ifPresent(v -> parts.put("param '" + param.name() + "'", v));
      }
    }
    job.sources().forEach((name, at) -> parts.put("source '" + name + "'", describe(at, secrets)));
    for (Sink sink : job.sinks()) {
      parts.put("sink '" + sink.name() + "'", describe(sink.endpoint(), secrets));
    }
    for (ConfigOption<?> setting : SETTINGS) {
      parts.put(setting.key(), String.valueOf(job.tables().getConfig().get(setting)));
    }
    parts.replaceAll((part, text) -> digest(text));
    return new Fingerprint(parts);
  }

  /**
   * Gives each operator an id made of the plan and its place in it, so that Flink itself refuses
   * the savepoint of another plan. The ids that Flink makes up depend only on the graph's shape,
   * and change with the parallelism.
   */
  public static void identifyOperators(Plan plan) {
    String prefix = digest(describe(plan.steps())).substring(0, ID_DIGITS);
    List<StreamNode> nodes = new ArrayList<>(plan.graph().getStreamNodes());
    nodes.sort(Comparator.comparingInt(StreamNode::getId));
    for (int place = 0; place < nodes.size(); place++) {
      plan.graph().setTransformationUID(nodes.get(place).getId(), prefix + "-" + place);
    }
  }

  /** The names of the parts that differ, or that only one of the two has. */
  List<String> differences(Fingerprint other) {
    return Stream.concat(digests.keySet().stream(), other.digests.keySet().stream())
        .distinct()
        .filter(part -> !Objects.equals(digests.get(part), other.digests.get(part)))
        .sorted()
        .toList();
  }

  private static String describe(List<Transformation<?>> steps) {
    Map<Integer, Integer> places = new HashMap<>();
    steps.forEach(step -> places.put(step.getId(), places.size()));
    StringBuilder text = new StringBuilder();
    for (Transformation<?> step : steps) {
      String words = Objects.requireNonNullElse(step.getDescription(), step.getName());
      text.append(NODE_NUMBER.matcher(words).replaceAll(""))
          .append(step.getOutputType())
          .append(step.getInputs().stream().map(input -> places.get(input.getId())).toList())
          .append('\n');
    }
    return text.toString();
  }

  private static String describe(Endpoint endpoint, Secrets secrets) {
    Map<String, String> options = new TreeMap<>(endpoint.options());
    options.replaceAll((key, value) -> secrets.redact(value));
    return endpoint + " " + options;
  }

  private static String digest(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
