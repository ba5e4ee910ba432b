package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.artifact.Artifact;

/** Lays out the movable folder that runs a project's pipelines on an embedded Flink. */
final class JobFolder {
  static final String LAUNCHER = "dev.millrace.runtime.launcher.Launcher";

  private final Path lib;
  private final Set<Path> jars = new HashSet<>();

  private JobFolder(Path lib) {
    this.lib = lib;
  }

  /**
   * Changes only files that differ, because the class-data archive is valid only as long as the
   * libraries keep their modification times.
   */
  static void write(Path home, Path classes, List<Artifact> dependencies, Path jobJar)
      throws IOException {
    new JobFolder(home.resolve("lib")).writeJars(classes, dependencies);
    Folders.copy(jobJar, home.resolve("job.jar"));
    Folders.write(home.resolve("conf/jvm.options"), template("jvm.options").getBytes(UTF_8));
    Folders.write(
        home.resolve("bin/job.cmd"), template("job.cmd").replace("\n", "\r\n").getBytes(UTF_8));
    Path script = home.resolve("bin/job");
    Folders.write(script, template("job").getBytes(UTF_8));
    if (!script.toFile().setExecutable(true, false)) {
      throw new IOException("cannot make " + script + " executable");
    }
  }

  static String template(String name) throws IOException {
    try (InputStream in = requireNonNull(JobFolder.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private void writeJars(Path classes, List<Artifact> dependencies) throws IOException {
    MergedJar.write(claim("project.jar"), List.of(classes), Map.of());
    // A manifest keeps Maven's order, which a wildcard would not, and moves with the folder.
    Path index = claim("libraries.jar");
    List<String> classPath = new ArrayList<>();
    for (Artifact dependency : dependencies) {
      String name = fileName(dependency);
      LibraryCopies.copy(dependency, claim(name));
      classPath.add(name);
    }
    Optional<Artifact> loader = LibraryCopies.rpcLoader(dependencies);
    if (loader.isPresent()) {
      String name = LibraryCopies.rpcName(loader.get());
      LibraryCopies.unpackRpc(loader.get(), claim(name));
      classPath.add(name);
    }
    classPath.replaceAll(name -> URLEncoder.encode(name, UTF_8).replace("+", "%20"));
    MergedJar.write(index, List.of(), Map.of("Class-Path", String.join(" ", classPath)));
    for (Path file : Folders.files(lib)) {
      if (!jars.contains(file)) {
        Files.delete(file);
      }
    }
  }

  private String fileName(Artifact artifact) {
    String name =
        artifact.getArtifactId()
            + "-"
            + artifact.getBaseVersion()
            + (artifact.hasClassifier() ? "-" + artifact.getClassifier() : "")
            + ".jar";
    return jars.contains(lib.resolve(name)) ? artifact.getGroupId() + "." + name : name;
  }

  private Path claim(String name) {
    Path jar = lib.resolve(name);
    jars.add(jar);
    return jar;
  }
}
