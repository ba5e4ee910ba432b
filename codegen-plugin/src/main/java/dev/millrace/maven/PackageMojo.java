package dev.millrace.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystemSession;

/** Builds target/ARTIFACT-job.jar for a cluster, and target/millrace with Flink embedded. */
@Mojo(
    name = "package",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class PackageMojo extends MillraceMojo {
  private static final String FACTORIES =
      "META-INF/services/org.apache.flink.table.factories.Factory";

  @Parameter(defaultValue = "${repositorySystemSession}", readonly = true, required = true)
  private RepositorySystemSession repositories;

  private final ProjectDependenciesResolver resolver;

  @Inject
  public PackageMojo(ProjectDependenciesResolver resolver) {
    this.resolver = resolver;
  }

  @Override
  void perform() throws IOException, MojoFailureException {
    List<Artifact> dependencies = dependencies();
    SupportedVersions.check(dependencies, plugin.getVersion());
    if (!classes().toFile().isDirectory()) {
      throw new MojoFailureException("Nothing has been compiled to package. Run 'mvn package'");
    }
    List<Artifact> libraries =
        new JobLibraries(resolver, repositories).among(dependencies, project);
    for (Artifact dependency : dependencies) {
      if (!libraries.contains(dependency)) {
        warnIfConnector(dependency);
      }
    }

    List<Path> content = new ArrayList<>(List.of(classes()));
    content.addAll(files(libraries));
    Path jar = jobJar();
    MergedJar.write(jar, content, Map.of("Main-Class", JobFolder.LAUNCHER));
    getLog().info("For a cluster: " + jar);

    Path home = target().resolve("millrace");
    JobFolder.write(home, classes(), dependencies, jar);
    getLog().info("With Flink embedded: " + home.resolve("bin/job"));
  }

  /** The specs were checked with this library, which the job's jar leaves out. */
  private void warnIfConnector(Artifact dependency) throws IOException {
    String key = FlinkDistribution.key(dependency);
    if (FlinkDistribution.provides(key) || !dependency.getFile().isFile()) {
      return;
    }
    try (ZipFile jar = new ZipFile(dependency.getFile())) {
      if (jar.getEntry(FACTORIES) != null) {
        getLog()
            .warn(
                key
                    + " has a connector or a format, but its scope keeps it out of the job's jar."
                    + " The cluster must have it in its lib folder.");
      }
    }
  }
}
