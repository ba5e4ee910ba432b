package dev.millrace.maven;

import dev.millrace.compiler.CompileRequest;
import dev.millrace.compiler.NeededFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
  /** The connectors, formats and JDBC databases whose jars are in the cluster's lib folder. */
  @Parameter(property = "millrace.onCluster")
  private List<String> onCluster = List.of();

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

    List<Path> content = new ArrayList<>(List.of(classes()));
    content.addAll(files(libraries));
    Path jar = jobJar();
    MergedJar.write(jar, content, Map.of("Main-Class", JobFolder.LAUNCHER));
    JarFactories.check(jar, neededFactories(), dependencies, onCluster);
    getLog().info("For a cluster: " + jar);

    Path home = target().resolve("millrace");
    JobFolder.write(home, classes(), dependencies, jar);
    getLog().info("With Flink embedded: " + home.resolve("bin/job"));
  }

  /** A module without specs has no list. */
  private List<NeededFactory> neededFactories() throws IOException {
    Path list = compilerWork().resolve(CompileRequest.FACTORIES);
    return Files.exists(list)
        ? Files.readAllLines(list).stream().map(NeededFactory::parse).toList()
        : List.of();
  }
}
