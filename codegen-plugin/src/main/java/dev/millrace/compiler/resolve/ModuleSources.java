package dev.millrace.compiler.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.millrace.compiler.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The module's hand-written Java, of which it compiles what the functions need. */
final class ModuleSources {
  private static final String MISSING = "";

  /** The digests are of the files that went into it, by path. */
  private record Compiled(Optional<String> error, Map<String, String> digests) {}

  private final List<Path> sourceRoots;
  private final Path classes;
  private final Map<String, Compiled> byClass = new ConcurrentHashMap<>();
  private final Map<Path, Compiled> byFile = new HashMap<>();

  ModuleSources(List<Path> sourceRoots, Path classes) {
    this.sourceRoots = sourceRoots;
    this.classes = classes;
  }

  /** Compiles a class if it is the module's, and returns the first error. */
  Optional<String> errorOf(String className) {
    return compiled(className).error();
  }

  /** Of the files that a class is made from, and of the missing ones that would come before. */
  Map<String, String> digestsOf(String className) {
    return compiled(className).digests();
  }

  static String digestOf(Path source) {
    try {
      return new Digest().add(new String(Files.readAllBytes(source), UTF_8)).hex();
    } catch (IOException e) {
      return MISSING;
    }
  }

  /** Of the text that javac has read, which the file may no longer hold. */
  private static String digestOf(JavaFileObject source) {
    try {
      return new Digest().add(source.getCharContent(true).toString()).hex();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Compiled compiled(String className) {
    return byClass.computeIfAbsent(className, this::find);
  }

  private synchronized Compiled find(String className) {
    Map<String, String> digests = new TreeMap<>();
    for (Path place : placesOf(className)) {
      if (Files.isRegularFile(place)) {
        Compiled file = byFile.computeIfAbsent(place, this::compile);
        digests.putAll(file.digests());
        return new Compiled(file.error(), digests);
      }
      digests.put(place.toString(), MISSING);
    }
    return new Compiled(Optional.empty(), digests);
  }

  /** Where the file of the class may be, or that of a class around it. */
  private List<Path> placesOf(String className) {
    return Stream.iterate(
            className.replace('$', '.').replace('.', '/'),
            Predicate.not(String::isEmpty),
            name -> name.substring(0, Math.max(0, name.lastIndexOf('/'))))
        .flatMap(name -> sourceRoots.stream().map(root -> root.resolve(name + ".java")))
        .toList();
  }

  /** Compiles a file and what it needs of the module. */
  private Compiled compile(Path source) {
    Map<String, String> read = new TreeMap<>();
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, sourceRoots);
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
      JavacTask task =
          (JavacTask)
              javac.getTask(
                  Writer.nullWriter(),
                  files,
                  diagnostics,
                  List.of("-g"),
                  null,
                  files.getJavaFileObjects(source));
      task.addTaskListener(
          new TaskListener() {
            @Override
            public void finished(TaskEvent event) {
              if (event.getKind() == TaskEvent.Kind.PARSE) {
                read.put(
                    files.asPath(event.getSourceFile()).toString(),
                    digestOf(event.getSourceFile()));
              }
            }
          });
      var unused = task.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Optional<String> firstError =
        diagnostics.getDiagnostics().stream()
            .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
            .findFirst()
            .map(
                error ->
                    (error.getSource() == null
                            ? ""
                            : Path.of(error.getSource().getName()).getFileName()
                                + ":"
                                + error.getLineNumber()
                                + ": ")
                        + error.getMessage(Locale.ROOT)
                        + (error.getCode().endsWith("doesnt.exist")
                            ? "\na function is compiled before any class is generated, so it cannot use one"
                            : ""));
    return new Compiled(firstError, read);
  }
}
