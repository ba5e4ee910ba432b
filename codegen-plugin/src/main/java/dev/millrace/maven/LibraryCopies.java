package dev.millrace.maven;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.artifact.Artifact;

/** Copies libraries in a form that the JVM can keep in a class-data archive. */
final class LibraryCopies {
  private static final String RPC = "flink-rpc-akka";

  private LibraryCopies() {}

  static void copy(Artifact library, Path copy) throws IOException {
    Path file = library.getFile().toPath();
    // An archive leaves out signed classes, and Janino 3.1 is signed with a dummy key.
    if (Files.isDirectory(file) || library.getGroupId().equals("org.codehaus.janino")) {
      MergedJar.write(copy, List.of(file), Map.of());
    } else {
      Folders.copy(file, copy);
    }
  }

  /**
   * The library that holds Flink's RPC system as a jar in a jar, which Flink would unpack at each
   * start and load without the archive. It is left there if the project has a Pekko, Akka or
   * Typesafe Config of its own, since keeping those apart is what the inner jar is for.
   */
  static Optional<Artifact> rpcLoader(List<Artifact> libraries) {
    if (libraries.stream().anyMatch(library -> library.getGroupId().startsWith("com.typesafe"))) {
      return Optional.empty();
    }
    return libraries.stream()
        .filter(
            library -> FlinkDistribution.key(library).equals("org.apache.flink:" + RPC + "-loader"))
        .findFirst();
  }

  static String rpcName(Artifact loader) {
    return RPC + "-" + loader.getBaseVersion() + ".jar";
  }

  static void unpackRpc(Artifact loader, Path copy) throws IOException {
    try (FileSystem outer = FileSystems.newFileSystem(loader.getFile().toPath())) {
      Folders.copy(outer.getPath(RPC + ".jar"), copy);
    }
  }
}
