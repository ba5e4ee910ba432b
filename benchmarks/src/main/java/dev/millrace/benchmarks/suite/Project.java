package dev.millrace.benchmarks.suite;

import static java.util.stream.Collectors.joining;

import dev.millrace.benchmarks.Options;
import dev.millrace.benchmarks.race.Command;
import dev.millrace.benchmarks.race.Timing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** A user's Maven project with the sample's POM, built by a real Maven. */
final class Project {
  static final String SPECS = "src/main/pipelines";

  private final Options options;
  private final Path root;

  /** Takes the dependencies to add, each as {@code GROUP:ARTIFACT:VERSION}. */
  Project(Options options, String name, List<String> dependencies) throws IOException {
    this.options = options;
    this.root = Files.createDirectories(options.work().resolve(name));
    String added = dependencies.stream().map(Project::dependency).collect(joining());
    Files.writeString(
        file("pom.xml"),
        Files.readString(options.checkout().resolve("sample-project/pom.xml"))
            .replace("  </dependencies>", added + "  </dependencies>"));
  }

  Path file(String name) {
    return root.resolve(name);
  }

  /** Leaves these files in a folder, and no others. */
  void fill(String folder, Map<String, String> files) throws IOException {
    delete(folder);
    Files.createDirectories(file(folder));
    for (Map.Entry<String, String> entry : files.entrySet()) {
      Files.writeString(file(folder).resolve(entry.getKey()), entry.getValue());
    }
  }

  void delete(String name) throws IOException {
    FileUtils.deleteFileOrDirectory(file(name).toFile());
  }

  /** Then waits for the compiler's class-data archive, which would slow whatever is timed next. */
  Timing maven(String... arguments) throws IOException, InterruptedException {
    Timing timing =
        new Command(Stream.concat(options.maven().stream(), Stream.of(arguments)).toList())
            .time(root);
    awaitProcessesWith(".classes.args");
    return timing;
  }

  /** Packages it, and lists its libraries for {@link #peerClassPath}. */
  void build() throws IOException, InterruptedException {
    System.err.println("Building " + root);
    maven(
        "package",
        "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
        "-Dmaven.test.skip",
        "-DincludeScope=runtime",
        "-DexcludeGroupIds=dev.millrace",
        "-Dmdep.outputFile=peer-class-path.txt");
  }

  /** The very jars that Millrace's job has, without Millrace. */
  String peerClassPath() throws IOException {
    return Files.readString(file("peer-class-path.txt")).strip()
        + File.pathSeparator
        + JobJar.path(options);
  }

  /** The folder that {@code package} makes. */
  Path home() {
    return file("target/millrace");
  }

  /** Of the packaged JVM options, only the access to the JDK that Flink cannot run without. */
  List<String> jdkAccess() throws IOException {
    return Files.readAllLines(home().resolve("conf/jvm.options")).stream()
        .filter(line -> line.startsWith("--add-"))
        .toList();
  }

  /** Waits for what {@code bin/job} goes on with after a run, such as its class-data archive. */
  void awaitBackgroundWork() {
    awaitProcessesWith(home() + "/bin/");
  }

  private static void awaitProcessesWith(String argument) {
    List<ProcessHandle> working =
        ProcessHandle.allProcesses()
            .filter(process -> process.info().commandLine().orElse("").contains(argument))
            .toList();
    working.forEach(process -> process.onExit().join());
  }

  private static String dependency(String coordinates) {
    return """
            <dependency>
              <groupId>%s</groupId>
              <artifactId>%s</artifactId>
              <version>%s</version>
            </dependency>
        """
        .formatted((Object[]) coordinates.split(":", 3));
  }
}
