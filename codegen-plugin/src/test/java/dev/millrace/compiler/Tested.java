package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** A project with test files, which is built and tested as Maven would do it. */
final class Tested {
  private final Path folder;
  private final Build build;
  private int builds;

  /** Builds the specs. The other files go beside the tests. */
  Tested(Path folder, Map<String, String> files) {
    this.folder = folder;
    Map<String, String> main = new HashMap<>(files);
    main.keySet().removeIf(name -> !name.matches("(?!.*\\.test\\.).*\\.(yaml|java)"));
    this.build = Build.of(folder, main).succeeded();
    files.forEach(
        (name, text) -> {
          if (!main.containsKey(name)) {
            write(name, text);
          }
        });
  }

  Build build() {
    return build;
  }

  Path file(String name) {
    return folder.resolve("tests").resolve(name);
  }

  void write(String name, String text) {
    try {
      Files.createDirectories(file(name).getParent());
      Files.writeString(file(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The problems of the test files, as the build prints them. */
  String report() throws IOException {
    Path out = folder.resolve("tests-" + ++builds);
    CompileRequest request =
        new CompileRequest(
            folder,
            folder.resolve("tests"),
            List.of(),
            out.resolve("java"),
            out.resolve("classes"),
            out,
            Build.PACKAGE,
            true);
    return TestCompiler.compile(request, folder.resolve("classes")).problems().sorted().stream()
        .map(problem -> problem.render().replace(folder.toString(), "") + "\n")
        .collect(joining());
  }

  /** The test methods of the generated classes, by the names that JUnit shows. */
  SortedMap<String, Executable> tests() throws Exception {
    assertThat(report()).isEmpty();
    Path out = folder.resolve("tests-" + builds);
    ClassLoader main = build.classes();
    List<Path> sources = Build.javaFiles(out.resolve("java"));
    Build.javac(sources, out.resolve("classes"), folder.resolve("classes"));
    ClassLoader loader =
        new URLClassLoader(new URL[] {out.resolve("classes").toUri().toURL()}, main);
    SortedMap<String, Executable> tests = new TreeMap<>();
    for (Path source : sources) {
      String name = out.resolve("java").relativize(source).toString().replace(".java", "");
      Class<?> generated = loader.loadClass(name.replace(File.separatorChar, '.'));
      for (Method method :
          AnnotationSupport.findAnnotatedMethods(
              generated, Test.class, HierarchyTraversalMode.TOP_DOWN)) {
        tests.put(
            method.getAnnotation(DisplayName.class).value(),
            () -> ReflectionSupport.invokeMethod(method, ReflectionSupport.newInstance(generated)));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  /** Runs every test, and gives the name and the message of each that fails. */
  String failures() throws Exception {
    StringJoiner failures = new StringJoiner("\n");
    tests()
        .forEach(
            (name, test) -> {
              Throwable thrown = catchThrowable(test::execute);
              if (thrown != null && !(thrown instanceof AssertionError)) {
                throw new AssertionError(name, thrown);
              }
              if (thrown != null) {
                failures.add("# " + name + "\n" + thrown.getMessage().stripTrailing() + "\n");
              }
            });
    return failures.toString();
  }

  /** As {@link #failures}, under {@code -Dmillrace.update}. */
  String update() throws Exception {
    System.setProperty("millrace.update", "");
    try {
      return failures();
    } finally {
      System.clearProperty("millrace.update");
    }
  }
}
