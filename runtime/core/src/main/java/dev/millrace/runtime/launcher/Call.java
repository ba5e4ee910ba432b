package dev.millrace.runtime.launcher;

import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.local.Surroundings;
import dev.millrace.runtime.launcher.start.Start;
import java.util.Map;

/**
 * What a command has to work with.
 *
 * @param variables the process's environment variables
 */
record Call(Pipelines pipelines, Map<String, String> variables, Surroundings surroundings) {
  Console console() {
    return surroundings.console();
  }

  /** Reads the pipeline's arguments, and keeps its secrets out of all that follows. */
  Start start(StartOptions options) {
    Start start = options.resolve(pipelines, variables);
    console().hide(start.secrets());
    return start;
  }
}
