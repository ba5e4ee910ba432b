package dev.millrace.runtime;

import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;

/** What is known of a pipeline before it is given any arguments. */
public record PipelineInfo(
    String name,
    RuntimeExecutionMode mode,
    String description,
    int version,
    List<Param<?>> params,
    List<String> environments) {

  public static PipelineInfo batch(String name) {
    return new PipelineInfo(name, RuntimeExecutionMode.BATCH, "", 1, List.of(), List.of());
  }

  public static PipelineInfo streaming(String name) {
    return new PipelineInfo(name, RuntimeExecutionMode.STREAMING, "", 1, List.of(), List.of());
  }

  public PipelineInfo withDescription(String description) {
    return new PipelineInfo(name, mode, description, version, params, environments);
  }

  public PipelineInfo withVersion(int version) {
    return new PipelineInfo(name, mode, description, version, params, environments);
  }

  public PipelineInfo withParams(Param<?>... params) {
    return new PipelineInfo(name, mode, description, version, List.of(params), environments);
  }

  public PipelineInfo withEnvironments(String... environments) {
    return new PipelineInfo(name, mode, description, version, params, List.of(environments));
  }

  public boolean isStreaming() {
    return mode == RuntimeExecutionMode.STREAMING;
  }
}
