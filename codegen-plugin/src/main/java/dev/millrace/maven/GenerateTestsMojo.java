package dev.millrace.maven;

import dev.millrace.compiler.CompileRequest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.sonatype.plexus.build.incremental.BuildContext;

/** Checks the YAML tests of the pipelines and turns them into JUnit classes. */
@Mojo(
    name = "generate-tests",
    defaultPhase = LifecyclePhase.GENERATE_TEST_SOURCES,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class GenerateTestsMojo extends CompilingMojo {
  private static final String MAIN_CLASS = "dev.millrace.compiler.TestCompiler";
  private static final String SCHEMA = "millrace-test-schema.json";

  /** The folder of the test files. */
  @Parameter(
      property = "millrace.testDirectory",
      defaultValue = "${project.basedir}/src/test/pipelines")
  private File testDirectory;

  /** Skips the goal, as it does the compiling of tests. */
  @Parameter(property = "maven.test.skip", defaultValue = "false")
  private boolean skipTests;

  private final BuildContext ide;

  @Inject
  public GenerateTestsMojo(BuildContext ide) {
    this.ide = ide;
  }

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    if (skipTests) {
      getLog().info("Skipped");
      return;
    }
    CompileRequest specs = request(compilerWork());
    CompileRequest request =
        new CompileRequest(
            specs.projectDirectory(),
            testDirectory.toPath(),
            List.of(),
            target().resolve("generated-test-sources/millrace"),
            target().resolve("generated-test-resources/millrace"),
            work().resolve("tests/generate"),
            specs.basePackage(),
            specs.utf8Sources());
    project.addTestCompileSourceRoot(request.sourceOutput().toString());
    addResources(request, project.getTestResources(), project::addTestResource);
    copySchema(SCHEMA, target().resolve(SCHEMA));
    StaleClasses stale = StaleClasses.before(request);
    try {
      if (clearIfNone(request, "tests")) {
        return;
      }
      if (!Files.isDirectory(specs.resourceOutput())
          && !Folders.files(specs.specDirectory()).isEmpty()) {
        throw new MojoFailureException("The goal 'generate' must run before 'generate-tests'");
      }
      List<Artifact> classPath = new ArrayList<>(compilerClassPath());
      classPath.add(TestSupport.testkit(project, plugin.getVersion()));
      TestSupport.checkSurefire(project);
      compileIfChanged(
          request,
          classPath,
          (process, stamp) ->
              process.run(
                  MAIN_CLASS,
                  List.of(specs.resourceOutput().toString()),
                  "The test files have errors, shown above",
                  getLog()));
    } finally {
      stale.removeFrom(Path.of(project.getBuild().getTestOutputDirectory()));
      ide.refresh(request.sourceOutput().toFile());
      ide.refresh(request.resourceOutput().toFile());
    }
  }
}
