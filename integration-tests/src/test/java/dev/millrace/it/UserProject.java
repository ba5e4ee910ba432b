package dev.millrace.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A user's Maven project, in a folder outside this repository. */
record UserProject(Path root) {
  private static final Path SAMPLE = Repository.CHECKOUT.resolve("sample-project");
  private static final Path PROJECTS =
      Repository.CHECKOUT.resolve("integration-tests/src/test/projects");
  static final String QUICK_JVM = "-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  /** Copies these files and folders of the sample. */
  static UserProject fromSample(Path root, String... names) throws IOException {
    for (String name : names) {
      copy(SAMPLE.resolve(name), root.resolve(name));
    }
    return new UserProject(root);
  }

  /** Copies one of the projects beside these tests. */
  static UserProject fromTests(Path root, String name) throws IOException {
    copy(PROJECTS.resolve(name), root);
    return new UserProject(root);
  }

  /** Copies one of the examples, without what building it in place has left. */
  static UserProject fromExample(Path root, String name) throws IOException {
    for (String part : List.of("pom.xml", "src")) {
      copy(Repository.CHECKOUT.resolve("examples").resolve(name).resolve(part), root.resolve(part));
    }
    return new UserProject(root);
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> all = Files.walk(from)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  /** Gives the project the POM that the README tells a user to copy. */
  UserProject withReadmePom() throws IOException {
    write("pom.xml", new Page("README.md").blocks("xml").get(0).text());
    return this;
  }

  Path file(String name) {
    return root.resolve(name);
  }

  /** The options that a JVM needs to run Flink, once the project is packaged. */
  List<String> jvmOptions() {
    return List.of("@" + file("target/millrace/conf/jvm.options"));
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(file(name).getParent());
    Files.writeString(file(name), text);
  }

  void addDependency(String group, String artifact, String version) throws IOException {
    String dependency =
        "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
            .formatted(group, artifact, version);
    write(
        "pom.xml",
        Files.readString(file("pom.xml"))
            .replace("</dependencies>", dependency + "</dependencies>"));
  }

  Outcome maven(String... arguments) throws IOException, InterruptedException {
    return maven(Map.of(), arguments);
  }

  Outcome maven(Map<String, String> variables, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.addAll(List.of(System.getProperty("it.maven"), "-B", "-ntp"));
    command.add("-Dmaven.repo.local=" + Repository.PATH);
    command.addAll(List.of(arguments));
    Map<String, String> all = new HashMap<>(variables);
    all.putAll(
        Map.of("MAVEN_OPTS", QUICK_JVM + " -Dmillrace.classData=false", "JAVA_OPTS", QUICK_JVM));
    return Outcome.of(root, all, command);
  }

  Outcome job(String... arguments) throws IOException, InterruptedException {
    return job(Map.of(), arguments);
  }

  /** Runs the packaged script, which leaves nothing working in the background. */
  Outcome job(Map<String, String> variables, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(file("target/millrace/bin/job").toString()));
    command.addAll(List.of(arguments));
    Map<String, String> all = new HashMap<>(variables);
    all.putAll(Map.of("JAVA_OPTS", QUICK_JVM, "JOB_CLASS_DATA", "off"));
    return Outcome.of(root, all, command);
  }

  /** Runs a class of the project on the packaged libraries. */
  Outcome main(String className, String argument) throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return Outcome.of(
        root,
        Map.of("JDK_JAVA_OPTIONS", QUICK_JVM),
        List.of(
            java,
            "@target/millrace/conf/jvm.options",
            "-cp",
            "target/millrace/lib/libraries.jar:target/classes",
            className,
            argument));
  }

  List<String> entriesOf(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(file(jar).toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }

  /** When each file and folder was last changed. */
  Map<Path, FileTime> timesBelow(String folder) throws IOException {
    Map<Path, FileTime> times = new TreeMap<>();
    try (Stream<Path> all = Files.walk(file(folder))) {
      for (Path each : all.toList()) {
        times.put(each, Files.getLastModifiedTime(each));
      }
    }
    return times;
  }
}
