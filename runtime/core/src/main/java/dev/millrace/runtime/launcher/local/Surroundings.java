package dev.millrace.runtime.launcher.local;

import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.console.Log;

/** How a local run and its user reach each other. */
public record Surroundings(Console console, Log log, StopRequest.Source stopRequests) {}
