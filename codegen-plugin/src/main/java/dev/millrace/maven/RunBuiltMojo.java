package dev.millrace.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Runs a pipeline of a project that is already compiled. This is the goal to bind to a phase. */
@Mojo(
    name = "run-built",
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public class RunBuiltMojo extends LauncherMojo {
  @Override
  final List<String> command() {
    return List.of("run");
  }
}
