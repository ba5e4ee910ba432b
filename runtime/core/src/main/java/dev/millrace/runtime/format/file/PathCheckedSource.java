package dev.millrace.runtime.format.file;

import java.io.IOException;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.DynamicParallelismInference;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.PendingSplitsCheckpoint;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** Stops the job at a missing path, where Flink 2.2.1 would restart it for ever. */
record PathCheckedSource(FileSource<RowData> flink, FileSet files, @Nullable AvroUnits avro)
    implements Source<RowData, FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>>,
        DynamicParallelismInference {

  @Override
  public SplitEnumerator<FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>>
      createEnumerator(SplitEnumeratorContext<FileSourceSplit> context) throws IOException {
    files.rootStatus();
    return flink.createEnumerator(context);
  }

  @Override
  public int inferParallelism(DynamicParallelismInference.Context context) {
    try {
      return Math.max(1, flink.inferParallelism(context));
    } catch (FlinkRuntimeException e) {
      return 1; // The enumerator is about to meet the same fault, and reports it.
    }
  }

  @Override
  public SplitEnumerator<FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>>
      restoreEnumerator(
          SplitEnumeratorContext<FileSourceSplit> context,
          PendingSplitsCheckpoint<FileSourceSplit> state) {
    return flink.restoreEnumerator(context, state);
  }

  @Override
  public Boundedness getBoundedness() {
    return flink.getBoundedness();
  }

  @Override
  public SourceReader<RowData, FileSourceSplit> createReader(SourceReaderContext context) {
    SourceReader<RowData, FileSourceSplit> reader = flink.createReader(context);
    return avro == null ? reader : new CheckingReader(reader, avro);
  }

  @Override
  public SimpleVersionedSerializer<FileSourceSplit> getSplitSerializer() {
    return flink.getSplitSerializer();
  }

  @Override
  public SimpleVersionedSerializer<PendingSplitsCheckpoint<FileSourceSplit>>
      getEnumeratorCheckpointSerializer() {
    return flink.getEnumeratorCheckpointSerializer();
  }
}
