package dev.millrace.maven;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Records the released version of each pipeline in a lock file beside its spec. */
@Mojo(
    name = "lock",
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class LockMojo extends CompilingMojo {
  private static final String MAIN_CLASS = "dev.millrace.compiler.lock.LockMain";

  /** The pipeline to lock. The default is all of them. */
  @Parameter(property = "pipeline")
  private @Nullable String pipeline;

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    List<String> arguments = List.of(Objects.requireNonNullElse(pipeline, ""));
    JobOptions.checkDecoded(arguments);
    compiler(request(work().resolve("lock")))
        .run(MAIN_CLASS, arguments, "Nothing was locked, for the errors shown above", getLog());
  }
}
