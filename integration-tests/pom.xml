<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>millrace-integration-tests</artifactId>
  <name>Millrace integration tests</name>
  <description>Builds and runs users' projects with a real Maven, outside this repository.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <excludedGroups>flink</excludedGroups>
  </properties>

  <dependencies>
    <!-- What a distribution has beyond Flink's core, for a cluster to submit to. -->
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-runtime</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-api-java-bridge</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-connector-files</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- The tests use its jar, so the reactor must build it first. Its test jar has the servers. -->
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-maven-plugin</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.8</version>
      <scope>test</scope>
    </dependency>
    <!-- Reads Parquet with none of the code that wrote it. -->
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>1.4.1.0</version>
      <scope>test</scope>
    </dependency>
    <!-- The pages' excerpts are compared with what the reactor generates for it. -->
    <dependency>
      <groupId>dev.millrace.sample</groupId>
      <artifactId>sample-project</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <!-- It would take any class whose name starts with Test for a unit test. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <!-- The tests' cluster must find Millrace in the job's jar, as a real one does. -->
          <classpathDependencyExcludes>
            <exclude>dev.millrace:millrace-runtime</exclude>
            <exclude>dev.millrace.sample:sample-project</exclude>
          </classpathDependencyExcludes>
          <!-- Each class has projects of its own, and mostly waits for one process. -->
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.mode.classes.default = concurrent
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 3
            </configurationParameters>
          </properties>
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
          <systemPropertyVariables>
            <org.slf4j.simpleLogger.defaultLogLevel>off</org.slf4j.simpleLogger.defaultLogLevel>
            <broker.scala>${project.basedir}/../codegen-plugin/target/broker-scala</broker.scala>
            <it.root>${project.basedir}/..</it.root>
            <it.version>${project.version}</it.version>
            <it.maven>${maven.home}/bin/mvn</it.maven>
            <it.repository>${settings.localRepository}</it.repository>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds the tests on a standalone Flink, which FLINK_HOME names, and on PostgreSQL. -->
    <profile>
      <id>programs</id>
      <properties>
        <excludedGroups/>
      </properties>
    </profile>
    <!-- The sample's POM is for users to copy, so its hand-written Java is checked from here. -->
    <profile>
      <id>lint</id>
      <dependencies>
        <dependency>
          <groupId>io.trino.tpcds</groupId>
          <artifactId>tpcds</artifactId>
          <version>1.4</version>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.basedir}/../sample-project/src/main/java</root>
                    <root>${project.basedir}/../sample-project/tpcds/src/main/java</root>
                  </compileSourceRoots>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
