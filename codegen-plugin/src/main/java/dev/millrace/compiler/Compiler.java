package dev.millrace.compiler;

import dev.millrace.compiler.emit.Emitter;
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
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.catalog.SchemaResolver;

/**
 * Turns the specs of a project into Java. Nothing is written unless all of them are free of errors.
 */
public final class Compiler {
  /**
   * What a compilation found and did.
   *
   * @param pipelines empty if a problem {@linkplain #spoilsPipelines spoils} them
   * @param inputs every file that the result depends on
   */
  public record Result(List<Problem> problems, List<CompiledPipeline> pipelines, Set<Path> inputs) {
    public boolean hasErrors() {
      return problems.stream().anyMatch(Problem::isError);
    }
  }

  private Compiler() {}

  public static Result compile(CompileRequest request) throws IOException {
    Result result =
        withFunctions(
            request,
            functions ->
                check(request, functions, files -> files.pipelines(request.specDirectory())));
    if (!result.hasErrors()) {
      Emitter.emit(result.pipelines(), request);
    }
    return result;
  }

  /** Does work where Flink's parser and planner have the stack and the classes that they need. */
  public static <T> T withFunctions(CompileRequest request, Function<UserFunctions, T> work)
      throws IOException {
    UserFunctions functions =
        new UserFunctions(request.sourceRoots(), request.workDirectory().resolve("functions"));
    return Launcher.onLargeStack(
        () -> {
          Thread.currentThread().setContextClassLoader(functions.loader());
          return work.apply(functions);
        });
  }

  /** Checks the specs that are chosen, and writes nothing. */
  public static Result check(
      CompileRequest request, UserFunctions functions, Function<SpecFiles, List<Spec>> choice) {
    Problems problems = new Problems();
    SpecFiles files = new SpecFiles(request.projectDirectory(), problems);
    List<CompiledPipeline> pipelines =
        problems.eachThatWorks(
            choice.apply(files),
            spec -> {
              int failures = problems.failures();
              CompiledPipeline pipeline = check(spec, functions, problems);
              if (problems.failures() == failures
                  && spec.unreadable().isEmpty()
                  && spec.isComplete()
                  && !pipeline.inventories().isEmpty()) {
                LockCheck.check(pipeline, request.projectDirectory(), problems);
              }
              return pipeline;
            });
    LockFile.checkStrays(request.projectDirectory(), request.specDirectory(), problems);
    Set<Path> inputs = new TreeSet<>(files.paths());
    inputs.addAll(functions.sourcesRead());
    List<Problem> found = problems.sorted();
    boolean areSpoilt = found.stream().anyMatch(Compiler::spoilsPipelines);
    return new Result(found, areSpoilt ? List.of() : pipelines, inputs);
  }

  /** A pipeline that only breaks its lock fails the build, but is whole. */
  public static boolean spoilsPipelines(Problem problem) {
    return problem.isError() && problem.kind() != ProblemKind.BREAKING_CHANGE;
  }

  /** Checks one spec. What has no problem of its own is in the result even if others have. */
  public static CompiledPipeline check(Spec spec, UserFunctions functions, Problems problems) {
    return PipelineCompiler.compile(spec, functions, Schemas.RESOLVER, problems);
  }

  /** Starts Flink on first use, so that a spec that cannot be read is refused at once. */
  private static final class Schemas {
    static final SchemaResolver RESOLVER =
        ((TableEnvironmentImpl) TableEnvironment.create(EnvironmentSettings.inBatchMode()))
            .getCatalogManager()
            .getSchemaResolver();
  }
}
