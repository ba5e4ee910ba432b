package dev.millrace.runtime.preview;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.Relation;
import dev.millrace.runtime.Settings;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.UnknownName;
import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.wiring.Joining;
import dev.millrace.runtime.wiring.Resources;
import dev.millrace.runtime.wiring.Wiring;
import java.util.List;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.types.logical.RowType;

/** A pipeline in which one source or view, with what leads to it, goes to a {@link Preview}. */
public final class PreviewPipeline implements Pipeline {
  private final Pipeline whole;
  private final Wiring wiring;
  private final Wiring.Part part;
  private final Preview preview;

  /**
   * Finds the source or view.
   *
   * @throws UsageException if there is none of that name
   */
  public PreviewPipeline(Pipeline whole, String name, Preview preview) {
    Class<?> generated = whole.getClass();
    if (!Resources.exists(generated, Wiring.SUFFIX)) {
      throw new UsageException("only a pipeline that was made from a spec has views to preview");
    }
    this.whole = whole;
    this.wiring = Wiring.beside(generated);
    this.part = wiring.part(name).orElseThrow(() -> unknown(name, wiring));
    this.preview = preview;
  }

  @Override
  public PipelineInfo info() {
    return whole.info();
  }

  @Override
  public Settings settings(Arguments arguments) {
    return whole.settings(arguments);
  }

  @Override
  public StatementSet define(Job job) {
    job.commitNoOffsets();
    Relation<?> relation = Joining.declare(part, job, wiring, whole.getClass().getClassLoader());
    preview.expect(
        (RowType) relation.table().getResolvedSchema().toSourceRowDataType().getLogicalType());
    Endpoint terminal =
        Endpoint.of(PreviewSinkFactory.IDENTIFIER)
            .option(PreviewSinkFactory.PREVIEW.key(), preview.id());
    String sink = job.sink(Sink.of("the preview", relation.type().schema(), terminal));
    return job.tables().createStatementSet().add(relation.table().insertInto(sink));
  }

  private static UsageException unknown(String name, Wiring wiring) {
    List<String> names = wiring.parts().stream().map(Wiring.Part::name).toList();
    return new UsageException(
        wiring
            .sink(name)
            .map(
                sink ->
                    "'%s' is a sink; its rows are those of --preview %s"
                        .formatted(name, sink.from()))
            .orElseGet(() -> UnknownName.message("source or view", name, names)));
  }
}
