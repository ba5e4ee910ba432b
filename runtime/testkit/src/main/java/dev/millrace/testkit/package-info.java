/**
 * Tests of pipelines, with every source and sink replaced. Hand-written tests start from {@link
 * dev.millrace.testkit.Scenario}, and the generated ones from {@link
 * dev.millrace.testkit.YamlTests}.
 */
@NullMarked
package dev.millrace.testkit;

import org.jspecify.annotations.NullMarked;
