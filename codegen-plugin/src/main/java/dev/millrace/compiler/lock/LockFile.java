package dev.millrace.compiler.lock;

import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.runtime.upgrade.Comparison;
import dev.millrace.runtime.upgrade.Lock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The lock file of one spec, whether or not it exists. */
public record LockFile(Path project, Path path) {
  private static final String ENDING = ".lock";
  private static final String HEADER =
      "# The released version of this pipeline. 'mvn millrace:lock' writes this file; commit it.\n";

  public static LockFile of(Spec spec, Path project) {
    return new LockFile(
        project, project.resolve(spec.file().path()).resolveSibling(spec.file().name() + ENDING));
  }

  /** Gives up if the file is there but cannot be used. */
  public Optional<Lock> read() {
    if (!Files.exists(path)) {
      return Optional.empty();
    }
    SourceFile file = SourceFile.read(path, shown());
    try {
      return Optional.of(Lock.parse(file.text()));
    } catch (Lock.Unreadable e) {
      int end = (file.text() + "\n").indexOf('\n', e.offset());
      throw ProblemKind.BAD_LOCK
          .at(new Location(file, e.offset(), end), "the lock file " + e.getMessage())
          .hint(
              String.valueOf(e.getMessage()).contains("newer")
                  ? "use the newer Millrace"
                  : "take the file of the version that is running back from git; or delete it, and run 'mvn millrace:lock' on that version's spec")
          .abandon();
    }
  }

  /** What has changed since the lock, without an environment. Empty if there is no lock. */
  public Optional<Comparison> changesIn(CompiledPipeline pipeline) {
    return read()
        .map(lock -> Comparison.ofReleases(lock.job(), Lock.of(pipeline.inventories()).job()));
  }

  /** Returns whether that has changed the file. */
  boolean write(Lock lock) throws IOException {
    if (read().equals(Optional.of(lock))) {
      return false;
    }
    Path draft = path.resolveSibling("." + path.getFileName() + ".new");
    Files.writeString(draft, HEADER + lock.text());
    Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    return true;
  }

  String shown() {
    return SourceFile.shown(project, path);
  }

  /** A spec that is renamed without its lock file is guarded by nothing. */
  public static void checkStrays(Path project, Path specs, Problems problems) {
    if (!Files.isDirectory(specs)) {
      return;
    }
    try (Stream<Path> files = Files.walk(specs)) {
      for (Path file : files.filter(each -> each.toString().endsWith(ENDING)).toList()) {
        String name = StringUtils.removeEnd(file.getFileName().toString(), ENDING);
        if (Stream.of(".yaml", ".yml")
            .noneMatch(ending -> Files.exists(file.resolveSibling(name + ending)))) {
          problems.add(
              ProblemKind.STRAY_LOCK
                  .at(
                      new SourceFile(SourceFile.shown(project, file), "").start(),
                      "there is no spec for this lock file")
                  .hint("rename it along with its spec, or delete it"));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
