package dev.millrace.compiler.emit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.JavaFile;
import dev.millrace.compiler.CompileRequest;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.runtime.Outline;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.wiring.Resources;
import dev.millrace.runtime.wiring.Wiring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Writes the generated sources and resources, and deletes any others from their folders. */
public final class Emitter {
  private Emitter() {}

  /** The Java package of each pipeline, which goes by those before it too. */
  public static List<String> packagesOf(List<Spec> specs, CompileRequest request) {
    Names names = Names.ofFiles();
    return specs.stream()
        .map(
            spec ->
                request.basePackage() + "." + names.take(Words.packageName(spec.name().value())))
        .toList();
  }

  public static Emitted filesOf(
      CompiledPipeline pipeline, String javaPackage, CompileRequest request) {
    Symbols symbols = new Symbols(pipeline, javaPackage);
    JavaFile main = PipelineClass.of(pipeline, symbols);
    Map<Path, String> sources = new HashMap<>();
    add(main, sources, request);
    pipeline.relations().forEach(each -> add(RelationClass.of(each, symbols), sources, request));
    return new Emitted(
        symbols.pipeline().reflectionName(),
        sources.entrySet().stream()
            .collect(Collectors.toMap(file -> file.getKey().toString(), Map.Entry::getValue)),
        Map.of(
            pathOf(main, request.resourceOutput(), Wiring.SUFFIX).toString(),
            Resources.text(Wirings.of(pipeline, symbols, main.typeSpec())),
            pathOf(main, request.resourceOutput(), Outline.SUFFIX).toString(),
            Resources.text(pipeline.outline())));
  }

  public static void write(List<Emitted> pipelines, CompileRequest request) throws IOException {
    Map<Path, String> sources = new HashMap<>();
    Map<Path, String> resources = new HashMap<>();
    List<String> classes = new ArrayList<>();
    for (Emitted pipeline : pipelines) {
      pipeline.sources().forEach((path, text) -> sources.put(Path.of(path), text));
      pipeline.resources().forEach((path, text) -> resources.put(Path.of(path), text));
      classes.add(pipeline.pipelineClass() + "\n");
    }
    mirror(request.sourceOutput(), sources);
    resources.put(
        request.resourceOutput().resolve("META-INF/services/" + Pipeline.class.getName()),
        String.join("", classes));
    mirror(request.resourceOutput(), resources);
  }

  static void add(JavaFile file, Map<Path, String> sources, CompileRequest request) {
    String text = textOf(file);
    sources.put(
        pathOf(file, request.sourceOutput(), ".java"),
        request.utf8Sources() ? text : JavaText.ascii(text));
  }

  /** The file that is named after a class. */
  static Path pathOf(JavaFile file, Path root, String suffix) {
    return root.resolve(file.packageName().replace('.', '/'))
        .resolve(file.typeSpec().name() + suffix);
  }

  static String textOf(JavaFile file) {
    return file.toString().replaceAll(" +\n", "\n");
  }

  /** Makes a folder hold these files and no others, and leaves alone those that are right. */
  public static void mirror(Path folder, Map<Path, String> files) throws IOException {
    Files.createDirectories(folder);
    // By name, since a file system that ignores case would keep an old spelling.
    Set<String> wanted = files.keySet().stream().map(Path::toString).collect(Collectors.toSet());
    try (Stream<Path> present = Files.walk(folder)) {
      for (Path path : present.skip(1).sorted(Comparator.reverseOrder()).toList()) {
        if (Files.isDirectory(path)
            ? PathUtils.isEmptyDirectory(path)
            : !wanted.contains(path.toString())) {
          Files.delete(path);
        }
      }
    }
    for (Map.Entry<Path, String> file : files.entrySet()) {
      byte[] bytes = file.getValue().getBytes(UTF_8);
      if (!Files.exists(file.getKey())
          || !Arrays.equals(bytes, Files.readAllBytes(file.getKey()))) {
        Files.createDirectories(requireNonNull(file.getKey().getParent()));
        Files.write(file.getKey(), bytes);
      }
    }
  }
}
