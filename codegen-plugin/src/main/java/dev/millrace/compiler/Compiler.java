package dev.millrace.compiler;

import static java.util.Objects.requireNonNullElseGet;

import dev.millrace.compiler.lock.LockCheck;
import dev.millrace.compiler.lock.LockFile;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.plan.PipelineCompiler;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.read.SpecFiles;
import dev.millrace.compiler.resolve.UserFunctions;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.runtime.launcher.Launcher;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.catalog.SchemaResolver;

/** Checks the specs of a project. */
public final class Compiler {
  /**
   * What a check found.
   *
   * @param pipelines empty if a problem {@linkplain #spoilsPipelines spoils} them
   */
  public record Result(List<Problem> problems, List<CompiledPipeline> pipelines) {
    public boolean hasErrors() {
      return problems.stream().anyMatch(Problem::isError);
    }
  }

  /** What the check of one spec found. */
  record Checked(Optional<CompiledPipeline> pipeline, List<Problem> problems) {
    boolean hasNoErrors() {
      return problems.stream().noneMatch(Problem::isError);
    }
  }

  /** Those that no thread is using. Each takes a Flink planner to make. */
  private static final Queue<SchemaResolver> RESOLVERS = new ConcurrentLinkedQueue<>();

  private Compiler() {}

  /** Does work where Flink's parser and planner have the stack and the classes that they need. */
  public static <T> T withFunctions(CompileRequest request, Function<UserFunctions, T> work)
      throws IOException {
    UserFunctions functions =
        new UserFunctions(request.sourceRoots(), request.workDirectory().resolve("functions"));
    return Launcher.onLargeStack(
        () -> {
          Thread.currentThread().setContextClassLoader(functions.loader());
          T result = work.apply(functions);
          functions.awaitPreparation();
          return result;
        });
  }

  /** Checks the specs that are chosen, and writes nothing. */
  public static Result check(
      CompileRequest request, UserFunctions functions, Function<SpecFiles, List<Spec>> choice) {
    Problems problems = new Problems();
    SpecFiles files = new SpecFiles(request.projectDirectory(), problems);
    List<Spec> specs = choice.apply(files);
    functions.prepare(specs);
    List<Checked> all =
        AllCores.map(specs, spec -> checkWithLock(spec, request, functions), Checked::hasNoErrors);
    all.forEach(checked -> checked.problems().forEach(problems::add));
    LockFile.checkStrays(request.projectDirectory(), request.specDirectory(), problems);
    List<Problem> found = problems.sorted();
    return new Result(
        found,
        found.stream().anyMatch(Compiler::spoilsPipelines)
            ? List.of()
            : all.stream().flatMap(checked -> checked.pipeline().stream()).toList());
  }

  static Checked checkWithLock(Spec spec, CompileRequest request, UserFunctions functions) {
    Problems problems = new Problems();
    Optional<CompiledPipeline> pipeline = problems.attempt(() -> check(spec, functions, problems));
    if (problems.failures() == 0 && spec.unreadable().isEmpty() && spec.isComplete()) {
      pipeline
          .filter(planned -> !planned.inventories().isEmpty())
          .ifPresent(planned -> LockCheck.check(planned, request.projectDirectory(), problems));
    }
    return new Checked(pipeline, problems.sorted());
  }

  /** A pipeline that only breaks its lock fails the build, but is whole. */
  public static boolean spoilsPipelines(Problem problem) {
    return problem.isError() && problem.kind() != ProblemKind.BREAKING_CHANGE;
  }

  /** Checks one spec. What has no problem of its own is in the result even if others have. */
  public static CompiledPipeline check(Spec spec, UserFunctions functions, Problems problems) {
    SchemaResolver schemas = requireNonNullElseGet(RESOLVERS.poll(), Compiler::newResolver);
    try {
      return PipelineCompiler.compile(spec, functions, schemas, problems);
    } finally {
      RESOLVERS.add(schemas);
    }
  }

  /** Loads the planner on another thread, while the caller reads specs and does not use it. */
  static CompletableFuture<?> startFlink() {
    return RESOLVERS.isEmpty()
        ? CompletableFuture.runAsync(
            () -> RESOLVERS.add(newResolver()), work -> Launcher.withLargeStack(work).start())
        : CompletableFuture.completedFuture(null);
  }

  private static SchemaResolver newResolver() {
    return ((TableEnvironmentImpl) TableEnvironment.create(EnvironmentSettings.inBatchMode()))
        .getCatalogManager()
        .getSchemaResolver();
  }
}
