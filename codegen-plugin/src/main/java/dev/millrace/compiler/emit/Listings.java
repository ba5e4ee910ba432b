package dev.millrace.compiler.emit;

import com.palantir.javapoet.JavaFile;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.compiler.plan.CompiledPipeline;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The generated Java of one pipeline, in pieces for a reader. */
public final class Listings {
  private static final Pattern SINK_METHOD =
      Pattern.compile("(?ms)^  private static TablePipeline .*?^  }\n");

  /** Some of the text of a file. */
  public record Listing(String file, String text) {}

  private final CompiledPipeline pipeline;
  private final Symbols symbols;
  private final List<String> sinkMethods;

  public Listings(CompiledPipeline pipeline) {
    this.pipeline = pipeline;
    this.symbols = new Symbols(pipeline, "listed");
    this.sinkMethods =
        SINK_METHOD
            .matcher(Emitter.textOf(PipelineClass.of(pipeline, symbols)))
            .results()
            .map(MatchResult::group)
            .toList();
  }

  /** Its class, without the package and the imports. */
  public Listing of(LoweredRelation relation) {
    JavaFile file = RelationClass.of(relation, symbols);
    String text = Emitter.textOf(file);
    return new Listing(file.typeSpec().name() + ".java", text.substring(text.indexOf("\n/**") + 1));
  }

  /** Its method in the pipeline's class. */
  public Listing of(LoweredSink sink) {
    return new Listing(
        symbols.pipeline().simpleName() + ".java",
        sinkMethods.get(pipeline.sinks().indexOf(sink)).replaceAll("(?m)^  ", ""));
  }
}
