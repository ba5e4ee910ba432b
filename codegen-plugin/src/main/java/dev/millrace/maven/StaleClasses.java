package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.compiler.CompileRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;

/**
 * Removes what Maven compiled or copied from generated files that are gone. Maven's own plugins
 * never remove a resource, and leave classes behind when the last source goes.
 */
final class StaleClasses {
  private final CompileRequest request;
  private final Path record;
  private final Set<String> earlier = new TreeSet<>();

  private StaleClasses(CompileRequest request) {
    this.request = request;
    this.record = request.workDirectory().resolveSibling("generated.txt");
  }

  /** Notes the generated files, on disk too in case this build is cut short. */
  static StaleClasses before(CompileRequest request) throws IOException {
    StaleClasses stale = new StaleClasses(request);
    if (Files.exists(stale.record)) {
      stale.earlier.addAll(Files.readAllLines(stale.record));
    }
    stale.earlier.addAll(stale.generated());
    stale.save(stale.earlier);
    return stale;
  }

  /** Returns whether anything was removed. */
  boolean removeFrom(Path classes) throws IOException {
    Set<String> current = generated();
    earlier.removeAll(current);
    boolean removed = false;
    if (!earlier.isEmpty()) {
      for (Path file : Folders.files(classes)) {
        if (earlier.contains(origin(Folders.relativeName(classes, file)))) {
          deleteWithEmptyParents(file, classes);
          removed = true;
        }
      }
    }
    save(current);
    return removed;
  }

  /** The source of a class, nested or not. A resource is its own origin. */
  private static String origin(String name) {
    return name.replaceFirst("(\\$[^/]*)?\\.class$", ".java");
  }

  private static void deleteWithEmptyParents(Path file, Path root) throws IOException {
    Files.delete(file);
    Path folder = file.getParent();
    // A folder that still holds something refuses to be deleted.
    while (folder != null && !folder.equals(root) && folder.toFile().delete()) {
      folder = folder.getParent();
    }
  }

  private Set<String> generated() throws IOException {
    Set<String> names = new TreeSet<>();
    for (Path output : Set.of(request.sourceOutput(), request.resourceOutput())) {
      Folders.files(output).forEach(file -> names.add(Folders.relativeName(output, file)));
    }
    return names;
  }

  private void save(Set<String> names) throws IOException {
    Folders.write(record, String.join("\n", names).getBytes(UTF_8));
  }
}
