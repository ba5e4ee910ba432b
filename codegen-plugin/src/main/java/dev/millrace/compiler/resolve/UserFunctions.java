package dev.millrace.compiler.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.compiler.sql.SqlNames;
import dev.millrace.runtime.Functions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.apache.flink.util.FileUtils;

/** Finds the classes of the specs' functions. Those of the module itself are compiled first. */
public final class UserFunctions {
  private final List<Path> sourceRoots;
  private final Path classes;
  private final URLClassLoader loader;
  private final Set<Path> sourcesRead = new TreeSet<>();
  private final Map<Path, Optional<String>> compileErrors = new HashMap<>();

  /**
   * Starts with nothing compiled.
   *
   * @param classes a scratch folder, which is emptied
   */
  public UserFunctions(List<Path> sourceRoots, Path classes) throws IOException {
    this.sourceRoots = sourceRoots;
    this.classes = classes;
    FileUtils.deleteDirectory(classes.toFile());
    Files.createDirectories(classes);
    this.loader =
        new URLClassLoader(
            new URL[] {classes.toUri().toURL()}, UserFunctions.class.getClassLoader());
  }

  /** The project's class path, and what has been compiled. */
  public ClassLoader loader() {
    return loader;
  }

  /** The module's source files that went into the functions. */
  public Set<Path> sourcesRead() {
    return sourcesRead;
  }

  /**
   * Registers the spec's functions, and returns those without problems by their names in lower
   * case.
   */
  public Map<String, Class<? extends UserDefinedFunction>> register(
      Spec spec, FlinkSql sql, Problems problems) {
    Map<String, Class<? extends UserDefinedFunction>> functions = new LinkedHashMap<>();
    for (Named function : spec.definitions().functions()) {
      problems.check(
          () -> {
            String name = freeName(function.name(), sql);
            Class<? extends UserDefinedFunction> type = load(function.value());
            functions.put(
                name,
                FlinkErrors.guard(
                    () -> {
                      UserDefinedFunctionHelper.instantiateFunction(type)
                          .getTypeInference(
                              ((TableEnvironmentImpl) sql.environment())
                                  .getCatalogManager()
                                  .getDataTypeFactory());
                      Functions.register(sql.environment(), name, type);
                      return type;
                    },
                    failure ->
                        bad(
                            function.value(),
                            "Flink cannot use this function: " + FlinkErrors.brief(failure))));
          });
    }
    return functions;
  }

  private static String freeName(Text name, FlinkSql sql) {
    if (!sql.operators(name.value(), SqlSyntax.FUNCTION).isEmpty()) {
      throw ProblemKind.NAME_CLASH
          .at(name.location(), "there is already a function named '" + name + "'")
          .hint("choose another name")
          .abandon();
    }
    if (SqlNames.needsQuotes(name.value())) {
      throw ProblemKind.BAD_VALUE
          .at(name.location(), "'" + name + "' cannot be the name of a function")
          .hint("use letters from A to Z, digits and '_', and no word of SQL's")
          .abandon();
    }
    return name.value().toLowerCase(Locale.ROOT);
  }

  /** The class of a function, or gives up. */
  public Class<? extends UserDefinedFunction> load(Text name) {
    if (!SourceVersion.isName(name.value())) {
      throw bad(name, "this is not the name of a class").hint("such as com.example.Mask").abandon();
    }
    sourceOf(name.value())
        .flatMap(source -> compileErrors.computeIfAbsent(source, this::compile))
        .ifPresent(
            error -> {
              throw bad(name, "the function does not compile").hint(error).abandon();
            });
    Class<?> type;
    try {
      type = ClassUtils.getClass(loader, name.value(), false);
    } catch (ClassNotFoundException | LinkageError e) {
      throw bad(name, "no class '" + name + "' in this module or its dependencies").abandon();
    }
    if (Stream.of(
            ScalarFunction.class,
            AsyncScalarFunction.class,
            TableFunction.class,
            AggregateFunction.class)
        .noneMatch(kind -> kind.isAssignableFrom(type))) {
      throw bad(name, "'" + name + "' is not a Flink function")
          .hint("it must extend ScalarFunction, TableFunction or AggregateFunction")
          .abandon();
    }
    if (type.getPackageName().isEmpty()
        || (type.getEnclosingClass() != null
            && !java.lang.reflect.Modifier.isPublic(type.getEnclosingClass().getModifiers()))) {
      throw bad(name, "generated code cannot name this class")
          .hint("put it in a package, and make any class around it public")
          .abandon();
    }
    return type.asSubclass(UserDefinedFunction.class);
  }

  /** The file of the class, or of a class around it. */
  private Optional<Path> sourceOf(String className) {
    return Stream.iterate(
            className.replace('$', '.').replace('.', '/'),
            Predicate.not(String::isEmpty),
            name -> name.substring(0, Math.max(0, name.lastIndexOf('/'))))
        .flatMap(name -> sourceRoots.stream().map(root -> root.resolve(name + ".java")))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** Compiles a file and what it needs of the module, and returns the first error. */
  private Optional<String> compile(Path source) {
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
                sourcesRead.add(files.asPath(event.getSourceFile()));
              }
            }
          });
      var unused = task.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return diagnostics.getDiagnostics().stream()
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
  }

  private static Problem bad(Text name, String message) {
    return ProblemKind.BAD_FUNCTION.at(name.location(), message);
  }
}
