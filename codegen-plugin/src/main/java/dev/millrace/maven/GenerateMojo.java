package dev.millrace.maven;


import dev.millrace.compiler.CompileRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Resource;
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

  private final BuildContext ide;

  @Inject
  public GenerateMojo(BuildContext ide) {
    this.ide = ide;
  }

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    CompileRequest request = request(compilerWork());
    addToBuild(request);
    copySchema(request);
    StaleClasses stale = StaleClasses.before(request);
    try {
      if (Folders.files(request.specDirectory()).isEmpty()) {
        getLog().info("No specs in " + request.specDirectory());
        Folders.delete(request.sourceOutput());
        Folders.delete(request.resourceOutput());
        Folders.delete(request.workDirectory());
      } else {
        compile(request);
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

  private void compile(CompileRequest request)
      throws IOException, InterruptedException, MojoFailureException {
    List<Artifact> classPath = compilerClassPath();
    Stamp stamp = new Stamp(request, classPath);
    if (stamp.isCurrent()) {
      getLog().info("The generated code is up to date");
      Report.read(request).withoutNews().log(getLog());
      return;
    }
    stamp.clear();
    compiler(request).run(getLog());
    stamp.save();
  }

  private void addToBuild(CompileRequest request) {
    project.addCompileSourceRoot(request.sourceOutput().toString());
    String directory = request.resourceOutput().toString();
    if (project.getResources().stream()
        .noneMatch(known -> directory.equals(known.getDirectory()))) {
      Resource resource = new Resource();
      resource.setDirectory(directory);
      resource.setFiltering(false);
      project.addResource(resource);
    }
  }
}
