/** The sample's hand-written Java. It calls the classes that the build generates from the specs. */
@NullMarked
package dev.millrace.sample;

import org.jspecify.annotations.NullMarked;
