package dev.millrace.maven;

import static dev.millrace.maven.FlinkDistribution.key;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;

/** Refuses a class path that the compiler and the generated code were not made for. */
final class SupportedVersions {
  private static final String FLINK = "2.2";
  private static final String RUNTIME = "dev.millrace:millrace-runtime";

  private SupportedVersions() {}

  static void check(List<Artifact> dependencies, String pluginVersion) throws MojoFailureException {
    checkRuntime(dependencies, pluginVersion);
    String unsupported =
        dependencies.stream()
            .filter(artifact -> FlinkDistribution.isVersionedWithFlink(key(artifact)))
            .filter(artifact -> !artifact.getBaseVersion().startsWith(FLINK + "."))
            .map(artifact -> "  " + key(artifact) + ":" + artifact.getVersion() + origin(artifact))
            .collect(joining("\n"));
    if (!unsupported.isEmpty()) {
      throw new MojoFailureException(
          """
          Millrace %s supports Flink %s.x, but the project depends on:
          %s
          Use a %s.x version, or remove the dependency: millrace-runtime brings Flink with it.
          Where a connector brings the other version, list millrace-runtime before it.
          """
              .formatted(pluginVersion, FLINK, unsupported, FLINK));
    }
  }

  private static void checkRuntime(List<Artifact> dependencies, String pluginVersion)
      throws MojoFailureException {
    Optional<Artifact> runtime =
        dependencies.stream().filter(artifact -> key(artifact).equals(RUNTIME)).findFirst();
    String problem;
    if (runtime.isEmpty()) {
      problem = "Generated code needs millrace-runtime. Add to the POM's <dependencies>";
    } else if (!runtime.get().getBaseVersion().equals(pluginVersion)) {
      problem =
          "The plugin is version %s, but millrace-runtime is %s. Change the dependency to"
              .formatted(pluginVersion, runtime.get().getBaseVersion());
    } else if (Artifact.SCOPE_RUNTIME.equals(runtime.get().getScope())) {
      problem = "Generated code cannot be compiled while millrace-runtime has runtime scope. Use";
    } else {
      return;
    }
    throw new MojoFailureException(
        """
        %s:
          <dependency>
            <groupId>dev.millrace</groupId>
            <artifactId>millrace-runtime</artifactId>
            <version>%s</version>
          </dependency>
        """
            .formatted(problem, pluginVersion));
  }

  /** A trail runs from the project, through the dependency that its POM names, to the artifact. */
  private static String origin(Artifact artifact) {
    List<String> trail = artifact.getDependencyTrail();
    return trail == null || trail.size() <= 2 ? "" : ", through " + trail.get(1);
  }
}
