package dev.millrace.compiler.importing;

import dev.millrace.compiler.CompileRequest;
import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.importing.yaml.YamlWriter;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.read.SpecFiles;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.TreeMap;

/** The folder that gets imported specs. It never gives up a file or a name that it has. */
final class SpecFolder {
  private final Path project;
  private final Path folder;
  private final Path schema;

  /** Files by the names that they take. Some file systems ignore case. */
  private final Map<String, String> taken = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  SpecFolder(CompileRequest request) {
    project = request.projectDirectory().toAbsolutePath().normalize();
    folder = request.specDirectory().toAbsolutePath().normalize();
    schema = request.schemaFile().toAbsolutePath().normalize();
    // What is wrong with the other specs is the next build's business.
    SpecFiles files = new SpecFiles(project, new Problems());
    for (Spec spec : files.pipelines(folder)) {
      taken.put(spec.name().value(), spec.file().path());
    }
    files.paths().forEach(file -> taken.put(FileKind.stem(file), SourceFile.shown(project, file)));
  }

  /** Gives up unless a new pipeline can have the original's name. */
  void checkName(Original original) {
    try {
      SpecFiles.pipelineName(new Text(original.name(), original.start()));
    } catch (Abandoned refused) {
      throw refused
          .problem()
          .orElseThrow()
          .hint(
              "give -Dpipeline up to 80 letters, digits, '.', '_' and '-', a letter or digit first")
          .abandon();
    }
    String other = taken.get(original.name());
    if (other != null) {
      throw ProblemKind.NAME_CLASH
          .at(original.start(), "there is a pipeline '%s' in %s".formatted(original.name(), other))
          .hint("choose another name with -Dpipeline=NAME, or delete that spec")
          .abandon();
    }
  }

  Path write(Original original, Node.Mapping spec) {
    Path file = folder.resolve(original.name() + ".yaml");
    String shown = SourceFile.shown(project, file);
    String text =
        "# yaml-language-server: $schema=%s\n%s"
            .formatted(SourceFile.shown(folder, schema), YamlWriter.write(spec));
    try {
      Files.createDirectories(folder);
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw ProblemKind.CANNOT_IMPORT
          .at(original.start(), "%s cannot be written: %s".formatted(shown, e))
          .abandon();
    }
    taken.put(original.name(), shown);
    return file;
  }
}
