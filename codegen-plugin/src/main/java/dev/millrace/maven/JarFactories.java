package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.compiler.NeededFactory;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;

/** Checks that a cluster will find each connector, format, JDBC dialect and JDBC driver. */
final class JarFactories {
  private static final String RUNTIME = "dev.millrace:millrace-runtime";

  private JarFactories() {}

  /**
   * Fails with every factory that is missing.
   *
   * @param dependencies those that the specs were checked on
   * @param onCluster the names of connectors, formats and databases that the user has put on the
   *     cluster
   */
  static void check(
      Path jar,
      List<NeededFactory> needed,
      List<Artifact> dependencies,
      Collection<String> onCluster)
      throws IOException, MojoFailureException {
    Set<String> found = new HashSet<>(in(jar));
    Map<String, String> origins = new HashMap<>();
    SortedSet<String> missing = new TreeSet<>();
    for (Artifact dependency : dependencies) {
      String key = FlinkDistribution.key(dependency);
      Set<String> factories = in(dependency.getFile().toPath());
      factories.forEach(factory -> origins.putIfAbsent(factory, key));
      if (FlinkDistribution.provides(key)) {
        found.addAll(factories);
      } else if (key.equals(RUNTIME) && !found.containsAll(factories)) {
        missing.add("Millrace's own connectors and formats, from " + RUNTIME);
      }
    }
    for (NeededFactory factory : needed) {
      if (!found.contains(factory.className()) && !onCluster.contains(factory.name())) {
        missing.add(
            "'%s' for the pipeline %s, from %s"
                .formatted(
                    factory.name(),
                    factory.pipeline(),
                    origins.getOrDefault(factory.className(), factory.className())));
      }
    }
    if (!missing.isEmpty()) {
      throw new MojoFailureException(
          """
          %s would not start on a cluster. It lacks:
            %s
          Give each of these dependencies the scope 'compile' or 'runtime'. If one \
          is in the cluster's lib folder, name it in the plugin's setting 'onCluster'"""
              .formatted(jar.getFileName(), String.join("\n  ", missing)));
    }
  }

  /** The factories that a jar or a folder of classes both lists and holds. */
  private static Set<String> in(Path library) throws IOException {
    if (!Files.isRegularFile(library)) {
      return below(library);
    }
    try (FileSystem jar = FileSystems.newFileSystem(library)) {
      return below(jar.getPath("/"));
    }
  }

  private static Set<String> below(Path root) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String service : NeededFactory.SERVICES) {
      Path list = root.resolve("META-INF/services/" + service);
      if (Files.exists(list)) {
        new String(Files.readAllBytes(list), UTF_8).lines().forEach(lines::add);
      }
    }
    return lines.stream()
        .map(line -> line.replaceFirst("#.*", "").strip())
        .filter(name -> !name.isEmpty())
        .filter(name -> Files.exists(root.resolve(name.replace('.', '/') + ".class")))
        .collect(Collectors.toSet());
  }
}
