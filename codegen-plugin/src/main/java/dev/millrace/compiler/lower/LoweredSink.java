package dev.millrace.compiler.lower;

import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.spec.SinkSpec;
import java.util.List;

/**
 * A sink as code.
 *
 * @param method takes the job and the relation, and gives the insert
 * @param reads the columns of the relation that it writes
 */
public record LoweredSink(SinkSpec spec, Method method, List<String> reads) {}
