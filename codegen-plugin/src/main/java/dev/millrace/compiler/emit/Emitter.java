package dev.millrace.compiler.emit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.JavaFile;
import dev.millrace.compiler.CompileRequest;
import dev.millrace.compiler.plan.CompiledPipeline;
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

  public static void emit(List<CompiledPipeline> pipelines, CompileRequest request)
      throws IOException {
    Map<Path, String> sources = new HashMap<>();
    Map<Path, String> resources = new HashMap<>();
    List<String> classes = new ArrayList<>();
    Names packages = Names.ofFiles();
    for (CompiledPipeline pipeline : pipelines) {
      String name = packages.take(Words.packageName(pipeline.spec().name().value()));
      Symbols symbols = new Symbols(pipeline, request.basePackage() + "." + name);
      List<JavaFile> files = new ArrayList<>(List.of(PipelineClass.of(pipeline, symbols)));
      pipeline.relations().forEach(relation -> files.add(RelationClass.of(relation, symbols)));
      files.forEach(file -> add(file, sources, request));
      resources.put(
          pathOf(files.get(0), request.resourceOutput(), Wiring.SUFFIX),
          Resources.text(Wirings.of(pipeline, symbols, files.get(0).typeSpec())));
      classes.add(symbols.pipeline().reflectionName() + "\n");
      resources.put(
          request
              .resourceOutput()
              .resolve(symbols.pipeline().reflectionName().replace('.', '/') + Outline.SUFFIX),
          Resources.text(pipeline.outline()));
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
