package dev.millrace.maven;

import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Packages the project, then submits one of its pipelines to a Flink cluster. */
@Mojo(
    name = "submit",
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
@Execute(phase = LifecyclePhase.PACKAGE)
public final class SubmitMojo extends LauncherMojo {
  /** The address of the cluster's REST API. */
  @Parameter(property = "cluster")
  private @Nullable String cluster;

  @Override
  List<String> command() throws MojoFailureException {
    if (cluster == null) {
      throw new MojoFailureException("Say which cluster, with -Dcluster=URL");
    }
    return List.of("submit", "--cluster", cluster, "--jar", jobJar().toString());
  }
}
