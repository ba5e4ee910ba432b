package dev.millrace.maven;

import dev.millrace.compiler.CompileRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.sonatype.plexus.build.incremental.BuildContext;

/** Checks the pipeline specs and turns them into Java. */
@Mojo(
    name = "generate",
    defaultPhase = LifecyclePhase.GENERATE_SOURCES,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class GenerateMojo extends CompilingMojo {
  private static final String MAIN_CLASS = "dev.millrace.compiler.CompilerMain";

  private final BuildContext ide;

  @Inject
  public GenerateMojo(BuildContext ide) {
    this.ide = ide;
  }

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    CompileRequest request = request(compilerWork());
    project.addCompileSourceRoot(request.sourceOutput().toString());
    addResources(request, project.getResources(), project::addResource);
    copySchema(request);
    StaleClasses stale = StaleClasses.before(request);
    try {
      if (!clearIfNone(request, "specs")) {
        compileIfChanged(
            request,
            compilerClassPath(),
            (process, stamp) ->
                process.run(
                    MAIN_CLASS,
                    List.of(stamp.toolchain()),
                    "The specs have errors, shown above",
                    getLog()));
      }
    } finally {
      if (stale.removeFrom(classes())) {
        // The jar plugin rebuilds for a newer file, but not for a missing one.
        Files.deleteIfExists(target().resolve(project.getBuild().getFinalName() + ".jar"));
      }
      ide.refresh(request.sourceOutput().toFile());
      ide.refresh(request.resourceOutput().toFile());
    }
  }
}
