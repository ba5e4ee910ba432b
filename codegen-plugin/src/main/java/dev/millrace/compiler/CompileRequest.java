package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/**
 * What the compiler is asked to do. It uses the JDK alone, so that a mojo can write it.
 *
 * @param projectDirectory paths in messages are relative to this
 * @param specDirectory holds the specs
 * @param sourceRoots the module's hand-written Java, where a spec's functions may be
 * @param sourceOutput gets the generated Java, and holds nothing else afterwards
 * @param resourceOutput gets the generated resources, and holds nothing else afterwards
 * @param workDirectory is the compiler's own, and gets {@link #REPORT} and {@link #INPUTS}
 * @param basePackage each pipeline is a package below this one
 * @param utf8Sources whether the module compiles Java as UTF-8; if not, the Java is ASCII
 */
public record CompileRequest(
    Path projectDirectory,
    Path specDirectory,
    List<Path> sourceRoots,
    Path sourceOutput,
    Path resourceOutput,
    Path workDirectory,
    String basePackage,
    boolean utf8Sources) {

  /**
   * The messages for the user, as UTF-8. Each line starts with {@code E}, {@code W} or {@code I}
   * for its severity, and a space.
   */
  public static final String REPORT = "report.txt";

  /** The files outside the spec directory that the result depends on, a path a line, as UTF-8. */
  public static final String INPUTS = "inputs.txt";

  /** A {@link NeededFactory} a line, as UTF-8. */
  public static final String FACTORIES = "factories.txt";

  /** The JSON Schema of specs, in the build's folder, two levels above the generated Java. */
  public Path schemaFile() {
    return sourceOutput.resolve("../../millrace-schema.json").normalize();
  }

  public void write(Path file) throws IOException {
    Properties properties = new Properties();
    properties.setProperty("project", projectDirectory.toString());
    properties.setProperty("specs", specDirectory.toString());
    properties.setProperty(
        "roots", sourceRoots.stream().map(Path::toString).collect(joining("\n")));
    properties.setProperty("sources", sourceOutput.toString());
    properties.setProperty("resources", resourceOutput.toString());
    properties.setProperty("work", workDirectory.toString());
    properties.setProperty("package", basePackage);
    properties.setProperty("utf8", Boolean.toString(utf8Sources));
    try (Writer out = Files.newBufferedWriter(file)) {
      properties.store(out, null);
    }
  }

  public static CompileRequest read(Path file) throws IOException {
    Properties properties = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      properties.load(in);
    }
    return new CompileRequest(
        Path.of(properties.getProperty("project")),
        Path.of(properties.getProperty("specs")),
        properties.getProperty("roots").lines().map(Path::of).toList(),
        Path.of(properties.getProperty("sources")),
        Path.of(properties.getProperty("resources")),
        Path.of(properties.getProperty("work")),
        properties.getProperty("package"),
        Boolean.parseBoolean(properties.getProperty("utf8")));
  }
}
