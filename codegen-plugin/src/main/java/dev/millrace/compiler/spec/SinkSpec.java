package dev.millrace.compiler.spec;

import dev.millrace.runtime.IfExists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of {@code sinks}. */
public record SinkSpec(
    Text name,
    String description,
    Text from,
    EndpointSpec endpoint,
    List<ColumnSpec> columns,
    List<Text> primaryKey,
    boolean trustKey,
    List<Text> partitionBy,
    @Nullable At<IfExists> ifExists,
    @Nullable Text renamedFrom) {}
