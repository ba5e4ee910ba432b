package dev.millrace.compiler;

import dev.millrace.compiler.emit.Emitter;
import dev.millrace.compiler.lock.LockFile;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.read.SpecFiles;
import dev.millrace.compiler.resolve.UserFunctions;
import dev.millrace.compiler.spec.Spec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Turns the specs of a project into Java. Nothing is written unless all of them are free of errors.
 * Every spec is read, but only one whose inputs have changed is checked again.
 */
final class Generation {
  /**
   * What a build found and did.
   *
   * @param checked the names of the pipelines for which no earlier output would do
   * @param outputs one for each pipeline, or none if there are errors
   * @param inputs every file that the result depends on, but for the lock files
   */
  record Result(
      List<Problem> problems, List<String> checked, List<Output> outputs, Set<Path> inputs) {
    boolean hasErrors() {
      return problems.stream().anyMatch(Problem::isError);
    }
  }

  private record Task(Spec spec, String javaPackage, String key, Optional<Output> kept) {}

  private record Outcome(List<Problem> problems, Optional<Output> output) {}

  private final CompileRequest request;
  private final KeptOutputs kept;
  private final Consumer<CompiledPipeline> observer;
  private final Problems problems = new Problems();
  private final SpecFiles files;
  private List<Task> tasks = List.of();

  private Generation(CompileRequest request, String toolchain, Consumer<CompiledPipeline> observer)
      throws IOException {
    this.request = request;
    this.kept = new KeptOutputs(request, toolchain);
    this.observer = observer;
    this.files = new SpecFiles(request.projectDirectory(), problems);
  }

  /**
   * Generates.
   *
   * @param toolchain changes whenever the JDK or anything on the class path does
   * @param observer gets each pipeline that is checked, on any thread
   */
  static Result run(CompileRequest request, String toolchain, Consumer<CompiledPipeline> observer)
      throws IOException {
    Generation generation = new Generation(request, toolchain, observer);
    Result result = Compiler.withFunctions(request, generation::check);
    if (!result.hasErrors()) {
      Emitter.write(result.outputs().stream().map(Output::files).toList(), request);
      // Not after an error, so that undoing a mistake costs no check.
      generation.kept.removeAllBut(generation.tasks.stream().map(Task::key).toList());
    }
    return result;
  }

  private Result check(UserFunctions functions) {
    CompletableFuture<?> flink = Compiler.startFlink();
    List<Spec> specs = files.pipelines(request.specDirectory());
    boolean areReadable = !problems.hasErrors();
    List<String> packages = Emitter.packagesOf(specs, request);
    tasks =
        IntStream.range(0, specs.size())
            .mapToObj(index -> task(specs.get(index), packages.get(index)))
            .toList();
    List<Task> open = tasks.stream().filter(task -> task.kept().isEmpty()).toList();
    functions.prepare(open.stream().map(Task::spec).toList());
    if (!open.isEmpty()) {
      flink.join();
    }
    Iterator<Outcome> fresh =
        AllCores.map(
                open,
                task -> check(task, functions, areReadable),
                outcome -> outcome.output().isPresent())
            .iterator();
    List<Outcome> outcomes =
        tasks.stream()
            .map(
                task ->
                    task.kept()
                        .map(output -> new Outcome(output.remarks().problems(), task.kept()))
                        .orElseGet(fresh::next))
            .toList();

    outcomes.forEach(outcome -> outcome.problems().forEach(problems::add));
    LockFile.checkStrays(request.projectDirectory(), request.specDirectory(), problems);
    List<Output> outputs =
        problems.hasErrors()
            ? List.of()
            : outcomes.stream().flatMap(each -> each.output().stream()).toList();
    Set<Path> inputs = new TreeSet<>(files.paths());
    outputs.forEach(
        output -> output.functionSources().keySet().forEach(path -> inputs.add(Path.of(path))));
    List<String> checked = open.stream().map(task -> task.spec().name().value()).toList();
    return new Result(problems.sorted(), checked, outputs, inputs);
  }

  private Task task(Spec spec, String javaPackage) {
    String key = kept.key(spec, files.partsOf(spec), javaPackage);
    return new Task(spec, javaPackage, key, kept.find(key));
  }

  private Outcome check(Task task, UserFunctions functions, boolean emits) {
    Spec spec = task.spec();
    Compiler.Checked checked = Compiler.checkWithLock(spec, request, functions);
    checked.pipeline().ifPresent(observer);
    Optional<Output> output =
        checked
            .pipeline()
            .filter(unused -> emits && checked.hasNoErrors())
            .map(
                pipeline ->
                    new Output(
                        Emitter.filesOf(pipeline, task.javaPackage(), request),
                        NeededFactories.of(spec).toList(),
                        Output.Remarks.of(checked.problems()),
                        functions.sourcesOf(spec)));
    // The lock is read late, and may have been edited since the key was made.
    if (task.key().equals(kept.key(spec, files.partsOf(spec), task.javaPackage()))) {
      output.ifPresent(made -> kept.keep(task.key(), made));
    }
    return new Outcome(checked.problems(), output);
  }
}
