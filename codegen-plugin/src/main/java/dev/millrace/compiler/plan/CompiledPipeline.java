package dev.millrace.compiler.plan;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Interpreter;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.resolve.Parameters;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Outline;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.RelationType;
import dev.millrace.runtime.upgrade.Inventory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A pipeline that is known to plan, as code.
 *
 * @param info gives its {@link PipelineInfo}
 * @param relations each after those that it reads
 * @param inventories what it keeps and writes, by environment
 */
public record CompiledPipeline(
    Spec spec,
    List<Parameters.Declaration> params,
    Code info,
    Method settings,
    Method define,
    List<LoweredRelation> relations,
    List<LoweredSink> sinks,
    Map<String, Inventory> inventories) {

  /** The pipeline as its generated class will behave, without compiling that. */
  public Pipeline interpreted() {
    return new InterpretedPipeline(declared(), types(), info, settings, define, outline());
  }

  public Outline outline() {
    return Outlines.of(spec);
  }

  /** Runs the methods of its relations. */
  public Interpreter interpreter(Arguments arguments) {
    return new Interpreter(new Interpreter.Constants(declared(), types(), arguments));
  }

  /** The arguments that the build checked it with. No secret's real value is among them. */
  public Arguments standIns(String environment) {
    return new Parameters(spec, new Problems()).standIns(environment);
  }

  private List<Param<?>> declared() {
    return params.stream().<Param<?>>map(Parameters.Declaration::param).toList();
  }

  private Map<String, RelationType<?>> types() {
    Map<String, RelationType<?>> types = new HashMap<>();
    relations.forEach(relation -> types.put(relation.id(), relation.type()));
    return types;
  }
}
