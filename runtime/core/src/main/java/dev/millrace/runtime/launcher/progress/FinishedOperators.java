package dev.millrace.runtime.launcher.progress;

import static java.util.stream.Collectors.toSet;

import dev.millrace.runtime.upgrade.SnapshotMetadata;
import java.io.IOException;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.streaming.api.graph.StreamNode;

/** The operators that had come to the end of their input when a job's state was saved. */
record FinishedOperators(Set<OperatorID> ids) implements Predicate<StreamNode> {
  /** None if the job does not resume. */
  static FinishedOperators of(StreamGraph graph) throws IOException {
    if (!graph.getSavepointRestoreSettings().restoreSavepoint()) {
      return new FinishedOperators(Set.of());
    }
    String path = graph.getSavepointRestoreSettings().getRestorePath();
    return new FinishedOperators(
        SnapshotMetadata.read(path).getOperatorStates().stream()
            .filter(OperatorState::isFullyFinished)
            .map(OperatorState::getOperatorID)
            .collect(toSet()));
  }

  @Override
  public boolean test(StreamNode node) {
    String uid = node.getTransformationUID();
    return uid != null
        && ids.contains(new OperatorID(StreamGraphHasherV2.generateUserSpecifiedHash(uid)));
  }
}
