package dev.millrace.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** What every goal knows about the project, and when it leaves a module alone. */
abstract class MillraceMojo extends AbstractMojo {
  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @Parameter(defaultValue = "${plugin}", readonly = true, required = true)
  PluginDescriptor plugin;

  /** Skips the goal. */
  @Parameter(property = "millrace.skip", defaultValue = "false")
  private boolean skip;

  abstract void perform() throws IOException, InterruptedException, MojoFailureException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip || !appliesTo(project)) {
      getLog().info("Skipped");
      return;
    }
    try {
      perform();
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot read or write a file: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("Interrupted", e);
    }
  }

  /** A goal typed at the root of a reactor also visits the modules that do not use the plugin. */
  final boolean appliesTo(MavenProject module) {
    return !module.getPackaging().equals("pom")
        && (module.isExecutionRoot() || module.getPlugin(plugin.getPluginLookupKey()) != null);
  }

  final Path projectDirectory() {
    return project.getBasedir().toPath();
  }

  final Path target() {
    return Path.of(project.getBuild().getDirectory());
  }

  final Path classes() {
    return Path.of(project.getBuild().getOutputDirectory());
  }

  final Path jobJar() {
    return target().resolve(project.getArtifactId() + "-job.jar");
  }

  /** Holds what the goals keep for themselves. */
  final Path work() {
    return target().resolve("millrace-work");
  }

  final Path compilerWork() {
    return work().resolve("generate");
  }

  /**
   * The class path that specs are checked on and that a local job runs on, in Maven's order. It
   * includes provided dependencies, since no cluster is there to provide them.
   */
  final List<Artifact> dependencies() {
    return project.getArtifacts().stream()
        .filter(artifact -> !Artifact.SCOPE_TEST.equals(artifact.getScope()))
        .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
        .toList();
  }

  static List<Path> files(Collection<Artifact> artifacts) {
    return artifacts.stream().map(artifact -> artifact.getFile().toPath()).toList();
  }
}
