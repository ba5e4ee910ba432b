package dev.millrace.maven;

import dev.millrace.compiler.CompileRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Writes a spec from a Flink SQL script, a CSV or JSON file, or an Avro schema. */
@Mojo(
    name = "import",
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class ImportMojo extends CompilingMojo {
  private static final String MAIN_CLASS = "dev.millrace.compiler.importing.ImportMain";

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  private MavenSession session;

  /** The file or folder to import. A format's options are given as -Dcsv.charset=VALUE. */
  @Parameter(property = "from")
  private @Nullable String from;

  /** The new pipeline's name. The default is the file's. */
  @Parameter(property = "pipeline")
  private @Nullable String pipeline;

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    if (from == null) {
      throw new MojoFailureException("Say what to import, with -Dfrom=FILE");
    }
    checkOneModule();
    List<String> arguments =
        new ArrayList<>(List.of(from, Objects.requireNonNullElse(pipeline, "")));
    Properties typed = session.getUserProperties();
    for (String key : typed.stringPropertyNames()) {
      if (key.startsWith("csv.") || key.startsWith("json.")) {
        arguments.addAll(List.of(key, typed.getProperty(key)));
      }
    }
    JobOptions.checkDecoded(arguments);
    arguments.set(0, located(from).toString());
    CompileRequest request = request(work().resolve("import"));
    copySchema(request);
    compiler(request).run(MAIN_CLASS, arguments, "The import has errors, shown above", getLog());
  }

  /** A shell completes paths from where Maven was started, which may be above the module. */
  private Path located(String path) {
    // A shell leaves a tilde alone after the equals sign.
    Path typed =
        path.startsWith("~/")
            ? Path.of(System.getProperty("user.home"), path.substring(2))
            : Path.of(path).toAbsolutePath();
    Path inProject = projectDirectory().resolve(path);
    return Files.exists(typed) || !Files.exists(inProject) ? typed : inProject;
  }

  private void checkOneModule() throws MojoFailureException {
    if (session.getProjects().stream().filter(this::appliesTo).count() > 1) {
      throw new MojoFailureException("Several modules use Millrace. Choose one with -pl MODULE");
    }
  }
}
