package dev.millrace.runtime.launcher;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List the pipelines, with their params and environments.")
final class ListCommand implements Action {
  @Override
  public boolean run(Call call) {
    for (Pipeline pipeline : call.pipelines().byName().values()) {
      describe(pipeline.info()).forEach(call.console().results()::println);
    }
    return true;
  }

  private static List<String> describe(PipelineInfo pipeline) {
    List<String> lines = new ArrayList<>();
    String mode = pipeline.isStreaming() ? " (streaming)" : " (batch)";
    lines.add(pipeline.name() + mode + afterColon(pipeline.description()));
    for (Param<?> param : pipeline.params()) {
      lines.add("  " + describe(param) + afterColon(param.description()));
    }
    if (!pipeline.environments().isEmpty()) {
      lines.add("  --env " + String.join("|", pipeline.environments()));
    }
    return lines;
  }

  private static String describe(Param<?> param) {
    if (param.isSecret()) {
      return param.variable() + " (secret)";
    }
    return "--param %s=%s (%s)"
        .formatted(
            param.name(),
            param.type().nullable(),
            param.defaultIn(Arguments.NO_ENVIRONMENT).map("default "::concat).orElse("no default"));
  }

  private static String afterColon(String description) {
    return description.isBlank() ? "" : ": " + description.strip().replaceAll("\\s+", " ");
  }
}
