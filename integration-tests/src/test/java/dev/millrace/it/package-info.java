/**
 * Builds projects with a real Maven and runs their jobs as processes, as a user would. Nothing is
 * installed into the developer's own Maven repository.
 */
package dev.millrace.it;
