package dev.millrace.maven;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.collection.DependencyCollectionContext;
import org.eclipse.aether.collection.DependencySelector;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyNode;

/**
 * Finds the dependencies that a job must bring to a cluster. Maven keeps only one path to each
 * library, so the graph is collected again without Flink: a library that both Flink and a connector
 * use is then still found.
 */
record JobLibraries(ProjectDependenciesResolver resolver, RepositorySystemSession session) {
  List<Artifact> among(List<Artifact> dependencies, MavenProject project)
      throws MojoFailureException {
    DefaultRepositorySystemSession withoutFlink = new DefaultRepositorySystemSession(session);
    withoutFlink.setDependencySelector(new NotOnCluster(session.getDependencySelector()));
    DefaultDependencyResolutionRequest request =
        new DefaultDependencyResolutionRequest(project, withoutFlink);
    // Only names are wanted: the files and versions are those that the specs were checked on.
    request.setResolutionFilter((node, parents) -> false);
    Set<String> needed = new HashSet<>();
    try {
      collect(resolver.resolve(request).getDependencyGraph(), needed);
    } catch (DependencyResolutionException e) {
      throw new MojoFailureException("Cannot tell which libraries the job needs: " + e, e);
    }
    return dependencies.stream()
        .filter(artifact -> !Artifact.SCOPE_PROVIDED.equals(artifact.getScope()))
        .filter(artifact -> needed.contains(FlinkDistribution.key(artifact)))
        .toList();
  }

  private static void collect(DependencyNode node, Set<String> keys) {
    for (DependencyNode child : node.getChildren()) {
      keys.add(key(child.getDependency()));
      collect(child, keys);
    }
  }

  private static String key(Dependency dependency) {
    return dependency.getArtifact().getGroupId() + ":" + dependency.getArtifact().getArtifactId();
  }

  private record NotOnCluster(DependencySelector maven) implements DependencySelector {
    @Override
    public boolean selectDependency(Dependency dependency) {
      return maven.selectDependency(dependency)
          && !Set.of("test", "provided").contains(dependency.getScope())
          && !FlinkDistribution.provides(key(dependency));
    }

    @Override
    public DependencySelector deriveChildSelector(DependencyCollectionContext context) {
      return new NotOnCluster(maven.deriveChildSelector(context));
    }
  }
}
