/**
 * Real servers on loopback, for tests. The integration tests get this package from the plugin's
 * test jar.
 */
package dev.millrace.servers;
