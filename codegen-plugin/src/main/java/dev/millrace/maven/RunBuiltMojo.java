package dev.millrace.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline of a project that is already compiled. This is the goal to bind to a phase. */
@Mojo(
    name = "run-built",
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public class RunBuiltMojo extends MillraceMojo {
  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  private MavenSession session;

  /** The pipeline's name. Its params are given as -Dparam.NAME=VALUE. */
  @Parameter(property = "pipeline")
  private @Nullable String pipeline;

  /** More options of 'job run', such as "--env test --parallelism 2". */
  @Parameter(property = "args")
  private @Nullable String args;

  /** Options for the job's JVM, such as -Xmx4g. */
  @Parameter(property = "jvmArgs", defaultValue = "${env.JAVA_OPTS}")
  private @Nullable String jvmArgs;

  @Override
  final void perform() throws IOException, InterruptedException, MojoFailureException {
    SupportedVersions.check(dependencies(), plugin.getVersion());
    if (pipeline == null) {
      launch(List.of("list"));
      throw new MojoFailureException("Say which pipeline to run, with -Dpipeline=NAME");
    }
    int status =
        launch(
            JobOptions.ofRun(
                pipeline, session.getUserProperties(), Objects.requireNonNullElse(args, "")));
    if (status != 0) {
      throw new MojoFailureException(
          "'job run %s' ended with exit status %d; its message is above"
              .formatted(pipeline, status));
    }
  }

  private int launch(List<String> arguments)
      throws IOException, InterruptedException, MojoFailureException {
    List<Path> classPath = new ArrayList<>(List.of(classes()));
    classPath.addAll(files(dependencies()));
    List<String> options =
        JobOptions.ofJvm(Objects.requireNonNullElse(jvmArgs, ""), System.getenv());
    return new JavaCommand(options, classPath, JobFolder.LAUNCHER, arguments)
        .run(projectDirectory(), work(), ProcessBuilder::inheritIO);
  }
}
