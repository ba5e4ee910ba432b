package dev.millrace.maven;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.CompileRequest;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;
import org.sonatype.plexus.build.incremental.BuildContext;

/** Checks the pipeline specs and turns them into Java. */
@Mojo(
    name = "generate",
    defaultPhase = LifecyclePhase.GENERATE_SOURCES,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class GenerateMojo extends MillraceMojo {
  private static final String SCHEMA = "millrace-schema.json";

  /** The folder of the specs. */
  @Parameter(
      property = "millrace.specDirectory",
      defaultValue = "${project.basedir}/src/main/pipelines")
  private File specDirectory;

  /** Each pipeline becomes a package below this one. The default is GROUP_ID.pipelines. */
  @Parameter(property = "millrace.basePackage")
  private @Nullable String basePackage;

  /** The most memory that the compiler may take, spelled as for -Xmx. */
  @Parameter(property = "millrace.compilerHeap", defaultValue = "1g")
  private String compilerHeap;

  private final BuildContext ide;

  @Inject
  public GenerateMojo(BuildContext ide) {
    this.ide = ide;
  }

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    CompileRequest request = request();
    addToBuild(request);
    copySchema();
    StaleClasses stale = StaleClasses.before(request);
    try {
      if (Folders.files(request.specDirectory()).isEmpty()) {
        getLog().info("No specs in " + specDirectory);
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
    SupportedVersions.check(dependencies(), plugin.getVersion());
    // The plugin comes first, because Flink brings an older YAML parser than the compiler's.
    List<Artifact> classPath = new ArrayList<>(plugin.getArtifacts());
    classPath.addAll(dependencies());
    Stamp stamp = new Stamp(request, classPath);
    if (stamp.isCurrent()) {
      getLog().info("The generated code is up to date");
      Report.read(request).withoutNews().log(getLog());
      return;
    }
    stamp.clear();
    new CompilerProcess(request, files(classPath), compilerHeap).run(getLog());
    stamp.save();
  }

  private CompileRequest request() throws MojoFailureException {
    Path sources = target().resolve("generated-sources/millrace");
    return new CompileRequest(
        projectDirectory(),
        specDirectory.toPath(),
        project.getCompileSourceRoots().stream()
            .map(Path::of)
            .filter(root -> !root.equals(sources))
            .toList(),
        sources,
        target().resolve("generated-resources/millrace"),
        compilerWork(),
        basePackage == null
            ? BasePackage.ofGroup(project.getGroupId())
            : BasePackage.checked(basePackage),
        sourceEncoding().matches("(?i)UTF-?8"));
  }

  private String sourceEncoding() {
    Plugin javac = project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin");
    if (javac != null
        && javac.getConfiguration() instanceof Xpp3Dom configuration
        && configuration.getChild("encoding") != null) {
      return String.valueOf(configuration.getChild("encoding").getValue());
    }
    return project.getProperties().getProperty("project.build.sourceEncoding", "");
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

  /** Specs point their editor at this copy, so it always matches the plugin's version. */
  private void copySchema() throws IOException {
    try (InputStream schema = getClass().getResourceAsStream("/dev/millrace/" + SCHEMA)) {
      Folders.write(target().resolve(SCHEMA), requireNonNull(schema, SCHEMA).readAllBytes());
    }
  }
}
