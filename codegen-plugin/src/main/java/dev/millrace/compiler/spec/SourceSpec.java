package dev.millrace.compiler.spec;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of {@code sources}. */
public record SourceSpec(
    Text name,
    String description,
    EndpointSpec endpoint,
    List<ColumnSpec> columns,
    List<Text> primaryKey,
    @Nullable Watermark watermark,
    ChecksSpec checks,
    @Nullable Text renamedFrom)
    implements RelationSpec {

  /** The {@code watermark} key. */
  public record Watermark(Text on, Duration delay, @Nullable Duration idle) {}
}
