package dev.millrace.runtime.connector;

import dev.millrace.runtime.Endpoint;
import java.util.Collection;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.LegacySinkTransformation;
import org.apache.flink.streaming.api.transformations.SinkTransformation;
import org.apache.flink.streaming.api.transformations.SourceTransformation;
import org.apache.flink.table.runtime.operators.sink.SinkOperator;

/**
 * Changes how Kafka's and JDBC's connectors fail. They have no option for it, so their planned
 * steps are edited, which leaves the plan and its state as they are.
 *
 * <p>Flink 2.2.1 shuts a whole TaskManager down if an operator of a failed or cancelled task throws
 * as it is closed. Both sinks do so when their server is away.
 */
public final class ConnectorRepairs {
  private static final String JDBC_SINK =
      "org.apache.flink.connector.jdbc.internal.GenericJdbcSinkFunction";

  private ConnectorRepairs() {}

  /** Edits the steps that lead to these, which must still have the planner's names. */
  public static void apply(Collection<Transformation<?>> lastSteps, Map<String, Endpoint> sources) {
    for (Transformation<?> step :
        lastSteps.stream()
            .flatMap(last -> last.getTransitivePredecessors().stream())
            .distinct()
            .toList()) {
      try {
        repair(step, sources);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private static void repair(Transformation<?> step, Map<String, Endpoint> sources)
      throws IllegalAccessException {
    if (step instanceof SinkTransformation<?, ?> sink && isKafkas(sink.getSink())) {
      FieldUtils.writeField(sink, "sink", QuietClosing.of(sink.getSink()), true);
    } else if (step instanceof LegacySinkTransformation<?> sink
        && sink.getOperatorFactory() instanceof SimpleOperatorFactory<?> factory
        && factory.getOperator() instanceof SinkOperator operator
        && operator.getUserFunction().getClass().getName().equals(JDBC_SINK)) {
      SimpleOperatorFactory<?> repaired =
          SimpleOperatorFactory.of(new JdbcSinkOperator(operator.getUserFunction()));
      repaired.setChainingStrategy(factory.getChainingStrategy());
      FieldUtils.writeField(sink, "operatorFactory", repaired, true);
    } else if (step instanceof SourceTransformation<?, ?, ?> scan && isKafkas(scan.getSource())) {
      String name = StringUtils.substringBeforeLast(scan.getName(), "[");
      Endpoint endpoint = sources.get(name);
      if (endpoint != null && KafkaDefaults.isKafka(endpoint)) {
        KafkaMessages.locateFailures(scan.getSource(), name, endpoint);
      }
    }
  }

  /** By name, since a project may not have the connector. */
  private static boolean isKafkas(Object connector) {
    return connector.getClass().getName().matches("org\\.apache\\.flink\\..*\\.kafka\\..*");
  }
}
