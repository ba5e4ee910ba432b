package dev.millrace.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that starts a pipeline by a command of the launcher. */
abstract class LauncherMojo extends MillraceMojo {
  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  private MavenSession session;

  /** The pipeline's name. Its params are given as -Dparam.NAME=VALUE. */
  @Parameter(property = "pipeline")
  private @Nullable String pipeline;

  /** More options of the launcher's command, such as "--env test --parallelism 2". */
  @Parameter(property = "args")
  private @Nullable String args;

  /** Options for the job's JVM, such as -Xmx4g. */
  @Parameter(property = "jvmArgs", defaultValue = "${env.JAVA_OPTS}")
  private @Nullable String jvmArgs;

  /** The launcher's command, and the options that the goal adds to it. */
  abstract List<String> command() throws MojoFailureException;

  @Override
  final void perform() throws IOException, InterruptedException, MojoFailureException {
    SupportedVersions.check(dependencies(), plugin.getVersion());
    if (pipeline == null) {
      launch(List.of("list"));
      throw new MojoFailureException("Say which pipeline, with -Dpipeline=NAME");
    }
    int status =
        launch(
            JobOptions.ofCommand(
                command(),
                pipeline,
                session.getUserProperties(),
                Objects.requireNonNullElse(args, "")));
    if (status != 0) {
      throw new MojoFailureException(
          "'job %s %s' ended with exit status %d; its message is above"
              .formatted(command().get(0), pipeline, status));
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
