package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.compiler.lock.LockFile;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.resolve.UserFunctions;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.runtime.wiring.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The outputs of earlier builds, each under a digest of what it was made from. */
final class KeptOutputs {
  private final CompileRequest request;
  private final String toolchain;
  private final Path folder;

  KeptOutputs(CompileRequest request, String toolchain) throws IOException {
    this.request = request;
    this.toolchain = toolchain;
    this.folder = Files.createDirectories(request.workDirectory().resolve("outputs"));
  }

  /**
   * Covers all but the sources of its functions, since only compiling those shows which they are.
   *
   * @param parts the spec's own file and those that it includes
   */
  String key(Spec spec, List<SourceFile> parts, String javaPackage) {
    Digest digest = new Digest().add(toolchain).add(request.toString()).add(javaPackage);
    parts.forEach(part -> digest.add(part.path()).add(part.text()));
    Path lock = LockFile.of(spec, request.projectDirectory()).path();
    try {
      return (Files.exists(lock) ? digest.addContent(lock) : digest).hex();
    } catch (IOException theCheckOfTheLockReportsIt) {
      return digest.add("unreadable").hex();
    }
  }

  Optional<Output> find(String key) {
    Path file = fileOf(key);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try {
      return Optional.ofNullable(Resources.read(file, Output.class))
          .filter(output -> UserFunctions.areUnchanged(output.functionSources()));
    } catch (IOException leftByABuildThatWasCutShort) {
      return Optional.empty();
    }
  }

  void keep(String key, Output output) {
    try {
      Files.write(fileOf(key), Resources.text(output).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void removeAllBut(Collection<String> keys) throws IOException {
    Set<Path> wanted = keys.stream().map(this::fileOf).collect(Collectors.toSet());
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(each -> !wanted.contains(each)).toList()) {
        Files.delete(file);
      }
    }
  }

  private Path fileOf(String key) {
    return folder.resolve(key + ".json");
  }
}
