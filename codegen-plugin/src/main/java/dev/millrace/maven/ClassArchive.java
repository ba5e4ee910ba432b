package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toMap;

import dev.millrace.compiler.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The classes that the compiler loads from some jars, in the form that a JVM maps instead of
 * parsing. It is only a gain, so no failure here fails a build.
 */
final class ClassArchive {
  private static final int MOST_KEPT = 4;
  private static final Duration LONGEST_DUMP = Duration.ofHours(1);

  /** A run that never got as far as this class is no guide to later ones. */
  private static final String LATE_CLASS = "org/apache/flink/streaming/api/graph/StreamNode";

  private final Path folder;
  private final List<Path> jars;
  private final Path archive;
  private final Path list;

  /**
   * Names the archive of this JVM and class path, which any project with the same jars shares.
   *
   * @param classPath starts with the plugin
   */
  ClassArchive(Path folder, List<Path> classPath) throws IOException {
    this.folder = folder;
    // A JVM takes an archive of the start of its class path, and archives no folder.
    this.jars = classPath.stream().takeWhile(Files::isRegularFile).toList();
    Digest digest =
        new Digest().add(System.getProperty("java.home")).add(Runtime.version().toString());
    for (Path jar : jars) {
      digest.add(jar + " " + Files.size(jar) + " " + Files.getLastModifiedTime(jar).toMillis());
    }
    String name = digest.hex().substring(0, 24);
    this.archive = folder.resolve(name + ".jsa");
    this.list = folder.resolve(name + ".classes");
  }

  /** The JVM option that uses the archive or, without one, lists the loaded classes in a file. */
  String option(Path loaded) {
    // The time of last use decides which archives stay.
    return archive.toFile().setLastModified(System.currentTimeMillis()) || Files.exists(archive)
        ? "-XX:SharedArchiveFile=" + archive
        : "-XX:DumpLoadedClassList=" + loaded;
  }

  /** Has a process that may outlive Maven make the archive, if the list is of use. */
  void startFrom(Path loaded) throws IOException {
    if (!Files.exists(loaded)) {
      return;
    }
    try {
      if (jars.size() > 1 && Files.readString(loaded, ISO_8859_1).contains(LATE_CLASS)) {
        Files.createDirectories(folder);
        removeOld();
        if (!Files.exists(archive) && !Files.exists(list)) {
          // The list also tells other builds that one is at work, or has lately failed.
          Files.copy(loaded, list);
          new JavaCommand(
                  List.of("-Xmx32m", "-XX:TieredStopAtLevel=1"),
                  jars,
                  ClassArchiver.class.getName(),
                  List.of(list.toString(), archive.toString()))
              .start(folder, ClassArchiver.argumentFile(list));
        }
      }
    } finally {
      Files.delete(loaded);
    }
  }

  /** Makes room for one more archive, and removes what a killed process has left. */
  private void removeOld() throws IOException {
    long stale = Instant.now().minus(LONGEST_DUMP).toEpochMilli();
    // Other builds use and delete these files meanwhile, so each time is read once.
    Map<Path, Long> times;
    try (Stream<Path> files = Files.list(folder)) {
      times =
          files
              .filter(file -> file.getFileName().toString().matches("[0-9a-f]{24}\\..+"))
              .collect(toMap(file -> file, file -> file.toFile().lastModified()));
    }
    int archives = 0;
    for (Map.Entry<Path, Long> file :
        times.entrySet().stream()
            .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
            .toList()) {
      if (file.getKey().toString().endsWith(".jsa")
          ? ++archives >= MOST_KEPT
          : file.getValue() < stale) {
        ClassArchiver.delete(file.getKey());
      }
    }
  }
}
