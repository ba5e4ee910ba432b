package dev.millrace.compiler.report;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.lineage.Derivation;
import dev.millrace.compiler.lineage.Link;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.runtime.PipelineInfo;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** A pipeline's lineage as a job event of OpenLineage, which describes a job without a run. */
final class OpenLineage {
  private static final String SPEC = "https://openlineage.io/spec/";
  private static final String PRODUCER = "pkg:maven/dev.millrace/millrace-maven-plugin";

  private final Subject subject;
  private final String namespace;

  private OpenLineage(Subject subject, String namespace) {
    this.subject = subject;
    this.namespace = namespace;
  }

  /** The namespace is the job's. */
  static String of(Subject subject, String namespace, Instant time) {
    return new OpenLineage(subject, namespace).event(time).toPrettyString().replace("\r\n", "\n")
        + "\n";
  }

  private ObjectNode event(Instant time) {
    ObjectNode event =
        JsonNodeFactory.instance
            .objectNode()
            .put("eventTime", time.toString())
            .put("producer", PRODUCER)
            .put("schemaURL", SPEC + "2-0-2/OpenLineage.json#/$defs/JobEvent");
    PipelineInfo info = subject.info();
    ObjectNode job = event.putObject("job").put("namespace", namespace).put("name", info.name());
    facet(job, "jobType", "2-0-3", "JobTypeJobFacet")
        .put("processingType", info.isStreaming() ? "STREAMING" : "BATCH")
        .put("integration", "FLINK")
        .put("jobType", "JOB");
    describe(job, "DocumentationJobFacet", subject.pipeline().spec().description());
    ArrayNode inputs = event.putArray("inputs");
    for (Part part : subject.parts()) {
      if (part.kind() == Part.Kind.SOURCE && subject.isUsed(part)) {
        datasetsOf(part).forEach(dataset -> inputs.add(dataset(dataset, part)));
      }
    }
    ArrayNode outputs = event.putArray("outputs");
    for (LoweredSink sink : subject.pipeline().sinks()) {
      Part part = subject.part(Part.idOfSink(sink.spec().name().value()));
      Derivation derivation = subject.lineage().fromSources(sink);
      for (Address.Dataset dataset : datasetsOf(part)) {
        ObjectNode output = dataset(dataset, part);
        ObjectNode lineage = facet(output, "columnLineage", "1-2-0", "ColumnLineageDatasetFacet");
        ObjectNode fields = lineage.putObject("fields");
        derivation
            .columns()
            .forEach((name, links) -> add(fields.putObject(name).putArray("inputFields"), links));
        add(lineage.putArray("dataset"), derivation.rows());
        outputs.add(output);
      }
    }
    return event;
  }

  private void add(ArrayNode fields, List<Link> links) {
    Map<ObjectNode, ArrayNode> uses = new LinkedHashMap<>();
    for (Link link : links) {
      for (Address.Dataset dataset : datasetsOf(subject.part(Part.idOf(link.relation())))) {
        uses.computeIfAbsent(
                named(dataset).put("field", link.column()), unused -> fields.arrayNode())
            .addObject()
            .put("type", link.role().isDirect() ? "DIRECT" : "INDIRECT")
            .put("subtype", link.role().name());
      }
    }
    uses.forEach((field, how) -> fields.add(field.<ObjectNode>set("transformations", how)));
  }

  private List<Address.Dataset> datasetsOf(Part part) {
    Address address = requireNonNull(part.address());
    return address.datasets().isEmpty()
        ? List.of(
            new Address.Dataset(
                address.connector() + "://" + namespace, subject.info().name() + "." + part.name()))
        : address.datasets();
  }

  private static ObjectNode dataset(Address.Dataset dataset, Part part) {
    ObjectNode node = named(dataset);
    ArrayNode fields = facet(node, "schema", "1-1-1", "SchemaDatasetFacet").putArray("fields");
    for (Part.Column column : part.columns()) {
      ObjectNode field = fields.addObject().put("name", column.name()).put("type", column.type());
      if (!column.description().isEmpty()) {
        field.put("description", column.description());
      }
    }
    describe(node, "DocumentationDatasetFacet", part.description());
    return node;
  }

  private static ObjectNode named(Address.Dataset dataset) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("namespace", dataset.namespace())
        .put("name", dataset.name());
  }

  private static void describe(ObjectNode owner, String schema, String description) {
    if (!description.isEmpty()) {
      facet(owner, "documentation", "1-0-1", schema).put("description", description);
    }
  }

  private static ObjectNode facet(ObjectNode owner, String key, String version, String schema) {
    return owner
        .withObjectProperty("facets")
        .putObject(key)
        .put("_producer", PRODUCER)
        .put("_schemaURL", SPEC + "facets/" + version + "/" + schema + ".json#/$defs/" + schema);
  }
}
