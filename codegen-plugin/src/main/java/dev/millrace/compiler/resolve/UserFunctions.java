package dev.millrace.compiler.resolve;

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
import dev.millrace.runtime.launcher.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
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
  private final ModuleSources sources;
  private final ClassLoader loader;
  private CompletableFuture<?> preparation = CompletableFuture.completedFuture(null);

  /**
   * Starts with nothing compiled.
   *
   * @param classes a scratch folder, which is emptied
   */
  public UserFunctions(List<Path> sourceRoots, Path classes) throws IOException {
    this.sources = new ModuleSources(sourceRoots, classes);
    FileUtils.deleteDirectory(classes.toFile());
    Files.createDirectories(classes);
    this.loader = new FunctionLoader(classes);
  }

  /** The project's class path, and what has been compiled. */
  public ClassLoader loader() {
    return loader;
  }

  /**
   * Starts to compile the functions of specs that are about to be checked. None is loaded until all
   * are done, since javac writes a class that two of them need twice.
   */
  public void prepare(List<Spec> specs) {
    List<String> names =
        specs.stream().flatMap(UserFunctions::classesOf).filter(SourceVersion::isName).toList();
    preparation =
        CompletableFuture.runAsync(
            () -> names.forEach(sources::errorOf), work -> Launcher.withLargeStack(work).start());
  }

  /** The module's files that decide what a checked spec's functions are, each with a digest. */
  public Map<String, String> sourcesOf(Spec spec) {
    Map<String, String> digests = new TreeMap<>();
    classesOf(spec).forEach(name -> digests.putAll(sources.digestsOf(name)));
    return digests;
  }

  /** Takes what {@link #sourcesOf} once gave. */
  public static boolean areUnchanged(Map<String, String> digests) {
    return digests.entrySet().stream()
        .allMatch(file -> ModuleSources.digestOf(Path.of(file.getKey())).equals(file.getValue()));
  }

  /** Waits until what has been {@linkplain #prepare prepared} is compiled. */
  public void awaitPreparation() {
    preparation.join();
  }

  private static Stream<String> classesOf(Spec spec) {
    return spec.definitions().functions().stream().map(function -> function.value().value());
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
    awaitPreparation();
    sources
        .errorOf(name.value())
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

  private static Problem bad(Text name, String message) {
    return ProblemKind.BAD_FUNCTION.at(name.location(), message);
  }
}
