package dev.millrace.maven;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.CompileRequest;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** A goal that starts the spec compiler. */
abstract class CompilingMojo extends MillraceMojo {
  private static final String SCHEMA = "millrace-schema.json";
  private static final Set<String> DRAWING =
      Set.of("org.eclipse.elk", "org.eclipse.emf", "org.eclipse.xtext", "com.google.guava");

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

  /**
   * Whether the compiler keeps an archive of its classes, which shortens later builds. By default
   * it does, unless the variable CI is set.
   */
  @Parameter(property = "millrace.classData")
  private @Nullable Boolean classData;

  /** The folder of those archives, which projects share. */
  @Parameter(
      property = "millrace.classDataDirectory",
      defaultValue = "${user.home}/.cache/millrace/class-data")
  private File classDataDirectory;

  final List<Artifact> compilerClassPath() throws MojoFailureException {
    SupportedVersions.check(dependencies(), plugin.getVersion());
    // The plugin comes first, because Flink brings an older YAML parser than the compiler's.
    List<Artifact> classPath = new ArrayList<>(plugin.getArtifacts());
    classPath.removeIf(artifact -> !draws() && DRAWING.contains(artifact.getGroupId()));
    classPath.addAll(dependencies());
    return classPath;
  }

  /** Whether it needs the layout library, whose Guava would hide that of a project's connectors. */
  boolean draws() {
    return false;
  }

  final CompilerProcess compiler(CompileRequest request) throws IOException, MojoFailureException {
    return compiler(request, compilerClassPath());
  }

  /** What a goal adds to the end of the usual class path needs no archive of its own. */
  private CompilerProcess compiler(CompileRequest request, List<Artifact> classPath)
      throws IOException, MojoFailureException {
    boolean archives = classData == null ? System.getenv("CI") == null : classData;
    return new CompilerProcess(
        request,
        files(classPath),
        compilerHeap,
        archives
            ? Optional.of(new ClassArchive(classDataDirectory.toPath(), files(compilerClassPath())))
            : Optional.empty());
  }

  /** One way to run the compiler's process. */
  interface Compilation {
    void run(CompilerProcess process, Stamp stamp)
        throws IOException, InterruptedException, MojoFailureException;
  }

  final void compileIfChanged(
      CompileRequest request, List<Artifact> classPath, Compilation compilation)
      throws IOException, InterruptedException, MojoFailureException {
    Stamp stamp = new Stamp(request, classPath);
    if (stamp.isCurrent()) {
      getLog().info("The generated code is up to date");
      Report.read(request).withoutNews().log(getLog());
      return;
    }
    stamp.clear();
    compilation.run(compiler(request, classPath), stamp);
    stamp.save();
  }

  /** Removes what was generated if there is nothing to compile, and returns whether that is so. */
  final boolean clearIfNone(CompileRequest request, String what) throws IOException {
    if (!Folders.files(request.specDirectory()).isEmpty()) {
      return false;
    }
    getLog().info("No " + what + " in " + request.specDirectory());
    Folders.delete(request.sourceOutput());
    Folders.delete(request.resourceOutput());
    Folders.delete(request.workDirectory());
    return true;
  }

  static void addResources(CompileRequest request, List<Resource> known, Consumer<Resource> build) {
    String directory = request.resourceOutput().toString();
    if (known.stream().noneMatch(resource -> directory.equals(resource.getDirectory()))) {
      Resource resource = new Resource();
      resource.setDirectory(directory);
      resource.setFiltering(false);
      build.accept(resource);
    }
  }

  /** A request whose compiler keeps its own files in the given folder. */
  final CompileRequest request(Path workDirectory) throws MojoFailureException {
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
        workDirectory,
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

  /** Specs point their editor at this copy, so it always matches the plugin's version. */
  final void copySchema(CompileRequest request) throws IOException {
    copySchema(SCHEMA, request.schemaFile());
  }

  final void copySchema(String name, Path file) throws IOException {
    try (InputStream schema = getClass().getResourceAsStream("/dev/millrace/" + name)) {
      Folders.write(file, requireNonNull(schema, name).readAllBytes());
    }
  }
}
