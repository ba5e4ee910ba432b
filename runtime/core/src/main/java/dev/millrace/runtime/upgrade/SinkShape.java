package dev.millrace.runtime.upgrade;

import java.util.List;
import java.util.Map;

/**
 * What the readers of a sink count on.
 *
 * @param firstName its {@code renamed-from}, or nothing
 * @param format or nothing, for a connector that has none
 * @param columns each column's type, by name, in the sink's order
 */
public record SinkShape(
    String firstName,
    String connector,
    String format,
    Map<String, String> columns,
    List<String> key,
    List<String> partitions) {}
