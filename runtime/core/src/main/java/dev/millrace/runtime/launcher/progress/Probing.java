package dev.millrace.runtime.launcher.progress;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.explain.Numbering;
import dev.millrace.runtime.explain.Step;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.graph.StreamEdge;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.graph.StreamingJobGraphGenerator;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.StreamExchangeMode;
import org.apache.flink.streaming.runtime.partitioner.ForwardPartitioner;
import org.apache.flink.streaming.runtime.partitioner.StreamPartitioner;

/**
 * Finds the step of each operator of a job, and puts a {@link Probe} wherever a task changes step.
 */
final class Probing {
  private final StreamGraph graph;
  private final Numbering numbering;
  private final Map<Integer, Integer> steps = new HashMap<>();

  Probing(StreamGraph graph, Numbering numbering) {
    this.graph = graph;
    this.numbering = numbering;
    for (Step step : numbering.explanation().steps()) {
      operatorsOf(step).forEach(operator -> steps.put(operator.getId(), step.number()));
    }
    Set<Step> begun = new HashSet<>();
    graph.getStreamNodes().stream()
        .filter(node -> !steps.containsKey(node.getId()) && !node.getInEdges().isEmpty())
        .sorted(Comparator.comparingInt(StreamNode::getId))
        .forEach(node -> steps.put(node.getId(), sinkOf(node, begun).number()));
  }

  /**
   * Returns the step of each operator that a task starts with.
   *
   * @param hasFinished tells of an operator that the saved state has as finished. Flink refuses a
   *     task in which only some are.
   */
  Map<Integer, Integer> addProbes(Predicate<StreamNode> hasFinished) {
    Map<Integer, Integer> heads = new HashMap<>();
    for (StreamNode node : List.copyOf(graph.getStreamNodes())) {
      int step = steps.getOrDefault(node.getId(), 0);
      List<StreamEdge> inputs = node.getInEdges();
      if (inputs.size() != 1 || !StreamingJobGraphGenerator.isChainable(inputs.get(0), graph)) {
        heads.put(node.getId(), step);
      } else if (inputs.get(0).getOutputTag() == null && !hasFinished.test(node)) {
        int before = steps.getOrDefault(inputs.get(0).getSourceId(), 0);
        if (before != step) {
          insert(new Probe<>(before, step), inputs.get(0));
        }
      }
    }
    return heads;
  }

  /** Flink makes a sink's writer and committer as it draws the graph, one sink after another. */
  private Step sinkOf(StreamNode node, Set<Step> begun) {
    int before = steps.getOrDefault(node.getInEdges().get(0).getSourceId(), 1);
    Step feeder = numbering.explanation().step(before);
    if (feeder.kind() == Step.Kind.SINK) {
      begun.add(feeder);
      return feeder;
    }
    Step sink =
        sinksAfter(feeder)
            .filter(each -> !begun.contains(each))
            .filter(
                each -> operatorsOf(each).allMatch(own -> graph.getStreamNode(own.getId()) == null))
            .min(
                Comparator.comparingInt(
                    each -> operatorsOf(each).findFirst().orElseThrow().getId()))
            .orElse(feeder);
    begun.add(sink);
    return sink;
  }

  private Stream<Step> sinksAfter(Step step) {
    return numbering.explanation().readersOf(step).stream()
        .map(numbering.explanation()::step)
        .flatMap(
            reader ->
                switch (reader.kind()) {
                  case SINK -> Stream.of(reader);
                  case SHUFFLE, UNION -> sinksAfter(reader);
                  default -> Stream.empty();
                });
  }

  private Stream<Transformation<?>> operatorsOf(Step step) {
    return numbering.partsOf(step).stream().flatMap(part -> part.operators().stream());
  }

  private void insert(Probe<Object> probe, StreamEdge edge) {
    StreamNode source = graph.getSourceVertex(edge);
    StreamNode target = graph.getTargetVertex(edge);
    int id = Transformation.getNewNodeId();
    graph.addOperator(
        id,
        target.getSlotSharingGroup(),
        target.getCoLocationGroup(),
        SimpleOperatorFactory.of(probe),
        null,
        null,
        "Probe");
    TypeSerializer<?> rows = requireNonNull(target.getTypeSerializersIn()[0]);
    graph.setSerializers(id, rows, null, rows);
    graph.setParallelism(id, target.getParallelism(), false);
    graph.getStreamNode(id).setMaxParallelism(target.getMaxParallelism());
    if (target.getTransformationUID() != null) {
      graph.setTransformationUID(id, "probe-" + target.getTransformationUID());
    }
    source.getOutEdges().remove(edge);
    target.getInEdges().remove(edge);
    connect(source.getId(), id, edge.getPartitioner(), edge.getExchangeMode());
    connect(id, target.getId(), new ForwardPartitioner<>(), StreamExchangeMode.UNDEFINED);
  }

  private void connect(
      int from, int to, StreamPartitioner<?> partitioner, StreamExchangeMode mode) {
    int exchange = Transformation.getNewNodeId();
    graph.addVirtualPartitionNode(from, exchange, partitioner, mode);
    graph.addEdge(exchange, to, 0);
  }
}
