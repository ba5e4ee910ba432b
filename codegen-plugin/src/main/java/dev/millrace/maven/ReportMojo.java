package dev.millrace.maven;

import dev.millrace.compiler.CompileRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Writes pages that show each pipeline's flow, plan, lineage and state. */
@Mojo(
    name = "report",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class ReportMojo extends CompilingMojo {
  private static final String MAIN_CLASS = "dev.millrace.compiler.report.ReportMain";

  /** The environment whose connectors and defaults are shown, in the pipelines that have it. */
  @Parameter(property = "millrace.env")
  private @Nullable String env;

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    CompileRequest request = request(work().resolve("report"));
    Path folder = target().resolve("millrace-report");
    if (Folders.files(request.specDirectory()).isEmpty()) {
      getLog().info("No specs in " + request.specDirectory());
      Folders.delete(folder);
      return;
    }
    List<String> arguments =
        List.of(folder.toString(), project.getArtifactId(), Objects.requireNonNullElse(env, ""));
    JobOptions.checkDecoded(arguments);
    compiler(request).run(MAIN_CLASS, arguments, "No report was written", getLog());
  }

  @Override
  boolean draws() {
    return true;
  }
}
