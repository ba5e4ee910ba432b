package dev.millrace.benchmarks.job;

import org.apache.flink.api.common.JobStatus;
import org.apache.flink.core.execution.JobExecutionStatusEvent;
import org.apache.flink.core.execution.JobStatusChangedListener;
import org.apache.flink.core.execution.JobStatusChangedListenerFactory;

/** Leaves the {@link StartMark} when Flink begins to run the job. */
public final class StartListener implements JobStatusChangedListenerFactory {
  @Override
  public JobStatusChangedListener createListener(Context context) {
    return event -> {
      if (event instanceof JobExecutionStatusEvent change
          && change.newStatus() == JobStatus.RUNNING) {
        StartMark.write();
      }
    };
  }
}
