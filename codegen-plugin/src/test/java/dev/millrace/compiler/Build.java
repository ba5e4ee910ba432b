package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.runtime.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A project's files in a folder, and what the compiler makes of them. */
final class Build {
  static final String PACKAGE = "example";

  private final Path folder;
  private final Generation.Result result;
  private final List<CompiledPipeline> pipelines = new CopyOnWriteArrayList<>();
  private ClassLoader classes;

  private Build(Path folder, boolean utf8Sources) throws IOException {
    this.folder = folder;
    // A toolchain of its own keeps it from using the outputs of an earlier build in this folder.
    this.result =
        Generation.run(request(folder, utf8Sources), UUID.randomUUID().toString(), pipelines::add);
  }

  static CompileRequest request(Path folder, boolean utf8Sources) {
    return new CompileRequest(
        folder,
        folder.resolve("pipelines"),
        List.of(folder.resolve("java")),
        folder.resolve("generated"),
        folder.resolve("classes"),
        folder.resolve("work"),
        PACKAGE,
        utf8Sources);
  }

  /** Adds files to a folder and compiles it. Specs and Java go to folders of their own. */
  static Build of(Path folder, Map<String, String> files) {
    return of(folder, files, true);
  }

  static Build of(Path folder, Map<String, String> files, boolean utf8Sources) {
    try {
      write(folder, files);
      return new Build(folder, utf8Sources);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void write(Path folder, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      String name = file.getKey();
      Path path =
          folder
              .resolve(
                  name.matches(".*\\.ya?ml") ? "pipelines" : name.endsWith(".java") ? "java" : "")
              .resolve(name);
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
  }

  List<Problem> problems() {
    return result.problems();
  }

  boolean hasErrors() {
    return result.hasErrors();
  }

  /** The problems as the build prints them. */
  String report() {
    return result.problems().stream().map(problem -> problem.render() + "\n").collect(joining());
  }

  Build succeeded() {
    assertThat(result.hasErrors()).withFailMessage(this::report).isFalse();
    return this;
  }

  /** The generated files, by their paths below the base package. */
  SortedMap<String, String> java() {
    SortedMap<String, String> java = new TreeMap<>();
    for (Path file : javaFiles(sources())) {
      try {
        java.put(
            sources().resolve(PACKAGE).relativize(file).toString().replace(File.separatorChar, '/'),
            Files.readString(file));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return java;
  }

  CompiledPipeline pipeline() {
    assertThat(succeeded().pipelines).hasSize(1);
    return pipelines.get(0);
  }

  /** The only pipeline, as the build checked it. This spares the Java compiler. */
  Pipeline interpreted() {
    return pipeline().interpreted();
  }

  /** The only pipeline, from its generated classes, which must compile without a warning. */
  Pipeline compiled() {
    List<Pipeline> pipelines =
        ServiceLoader.load(Pipeline.class, classes()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
    assertThat(pipelines).hasSize(1);
    return pipelines.get(0);
  }

  /** The project's own classes and the generated ones. */
  ClassLoader classes() {
    if (classes == null) {
      succeeded();
      Path out = folder.resolve("classes");
      javac(
          Stream.of(sources(), folder.resolve("java"))
              .flatMap(root -> javaFiles(root).stream())
              .toList(),
          out,
          out);
      try {
        classes = new URLClassLoader(new URL[] {out.toUri().toURL()}, Build.class.getClassLoader());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return classes;
  }

  /** Compiles without a warning, against the tests' own class path and one more folder. */
  static void javac(List<Path> files, Path out, Path more) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-Xlint:all,-path,-classfile,-serial",
                "-Werror",
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + more,
                "-d",
                out.toString()));
    files.forEach(file -> arguments.add(file.toString()));
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(status).withFailMessage(() -> messages.toString(UTF_8)).isZero();
  }

  private Path sources() {
    return folder.resolve("generated");
  }

  static List<Path> javaFiles(Path root) {
    if (!Files.isDirectory(root)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(root)) {
      return files.filter(file -> file.toString().endsWith(".java")).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
