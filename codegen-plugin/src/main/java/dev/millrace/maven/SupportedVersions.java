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
    List<Artifact> unsupported =
        dependencies.stream()
            .filter(artifact -> FlinkDistribution.isVersionedWithFlink(key(artifact)))
            .filter(artifact -> !isSupported(artifact))
            .toList();
    if (!unsupported.isEmpty()) {
      throw new MojoFailureException(
          "Millrace %s supports Flink %s.x, but the project depends on:\n%s%s"
              .formatted(
                  pluginVersion,
                  FLINK,
                  unsupported.stream()
                      .map(
                          found ->
                              "  " + key(found) + ":" + found.getVersion() + origin(found) + "\n")
                      .collect(joining()),
                  advice(unsupported, dependencies)));
    }
  }

  private static boolean isSupported(Artifact artifact) {
    return artifact.getBaseVersion().startsWith(FLINK + ".");
  }

  /** Maven takes the version nearest to the project, so naming one settles it in any order. */
  private static String advice(List<Artifact> unsupported, List<Artifact> dependencies) {
    String version =
        dependencies.stream()
            .filter(
                found -> FlinkDistribution.isVersionedWithFlink(key(found)) && isSupported(found))
            .map(Artifact::getBaseVersion)
            .findFirst()
            .orElse(FLINK + ".1");
    String brought =
        unsupported.stream()
            .filter(artifact -> !origin(artifact).isEmpty())
            .map(artifact -> xml(artifact.getGroupId(), artifact.getArtifactId(), version))
            .collect(joining());
    String ofNamed =
        unsupported.stream().anyMatch(artifact -> origin(artifact).isEmpty())
            ? "Use the version %s, or remove the dependency: millrace-runtime brings Flink with it.\n"
                .formatted(version)
            : "";
    return brought.isEmpty()
        ? ofNamed
        : ofNamed
            + "To overrule the version that another dependency brings, add to the POM's <dependencies>:\n"
            + brought;
  }

  private static String xml(String group, String artifact, String version) {
    return """
      <dependency>
        <groupId>%s</groupId>
        <artifactId>%s</artifactId>
        <version>%s</version>
      </dependency>
    """
        .formatted(group, artifact, version);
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
        problem + ":\n" + xml("dev.millrace", "millrace-runtime", pluginVersion));
  }

  /** A trail runs from the project, through the dependency that its POM names, to the artifact. */
  private static String origin(Artifact artifact) {
    List<String> trail = artifact.getDependencyTrail();
    return trail == null || trail.size() <= 2 ? "" : ", through " + trail.get(1);
  }
}
