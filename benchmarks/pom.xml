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

  <artifactId>millrace-benchmarks</artifactId>
  <name>Millrace benchmarks</name>
  <description>Programs that measure Millrace. Each is an execution of exec:exec.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <!-- For exec:exec@tests: how many tests to time after the first. -->
    <rounds>20</rounds>

    <!-- The rest is for exec:exec@speed. A list has commas between its entries. -->
    <!-- batch, start, streaming, kafka, cluster, build, features -->
    <suites>all</suites>
    <!-- Regular expressions for whole names, such as q1,q3 or .*-rocksdb -->
    <workloads>all</workloads>
    <!-- millrace, stock, tuned, duckdb -->
    <contestants>all</contestants>
    <!-- For features: small, large, tenfold -->
    <sizes>all</sizes>
    <!-- With 0, it only prints the tables of the results file. -->
    <runs>3</runs>
    <warmUp>true</warmUp>
    <!-- A factor for the size of every input. -->
    <scale>1</scale>
    <heap>6g</heap>
    <data>${project.build.directory}/data</data>
    <!-- Each race adds a line. The tables show the newest line of each workload. -->
    <results>${project.build.directory}/results.jsonl</results>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-testkit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.millrace.sample</groupId>
      <artifactId>sample-project</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Nexmark's events, and the servers. -->
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-maven-plugin</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.trino.tpcds</groupId>
      <artifactId>tpcds</artifactId>
      <version>1.4</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.20.1</version>
    </dependency>
    <!-- These are needed only at run time, and exec:exec@speed has the class path of tests. -->
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>1.4.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.derby</groupId>
      <artifactId>derby</artifactId>
      <version>10.16.1.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.derby</groupId>
      <artifactId>derbytools</artifactId>
      <version>10.16.1.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
    </dependency>
    <!-- The parent has these for tests alone. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-test-utils</artifactId>
      <version>${flink.version}</version>
      <scope>compile</scope>
      <exclusions>
        <exclusion>
          <groupId>org.apache.curator</groupId>
          <artifactId>curator-test</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.testcontainers</groupId>
          <artifactId>testcontainers</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.logging.log4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The TPC-DS generator is a project apart that is never installed. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
                <root>${project.basedir}/../sample-project/tpcds/src/main/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.3</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
        </configuration>
        <executions>
          <!-- With Surefire's defaults: assertions on, and no other option. -->
          <execution>
            <id>tests</id>
            <configuration>
              <arguments>
                <argument>-ea</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>dev.millrace.benchmarks.tests.TestSpeed</argument>
                <argument>${rounds}</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>speed</id>
            <configuration>
              <classpathScope>test</classpathScope>
              <workingDirectory>${session.executionRootDirectory}</workingDirectory>
              <arguments>
                <argument>-Xmx1g</argument>
                <argument>-XX:+UseSerialGC</argument>
                <argument>-Dfile.encoding=UTF-8</argument>
                <argument>-Dbroker.scala=${project.basedir}/../codegen-plugin/target/broker-scala</argument>
                <argument>-Dbenchmark.checkout=${project.basedir}/..</argument>
                <argument>-Dbenchmark.maven=${maven.home}/bin/mvn</argument>
                <argument>-Dbenchmark.repository=${settings.localRepository}</argument>
                <argument>-Dbenchmark.offline=${settings.offline}</argument>
                <argument>-Dbenchmark.suites=${suites}</argument>
                <argument>-Dbenchmark.workloads=${workloads}</argument>
                <argument>-Dbenchmark.contestants=${contestants}</argument>
                <argument>-Dbenchmark.sizes=${sizes}</argument>
                <argument>-Dbenchmark.runs=${runs}</argument>
                <argument>-Dbenchmark.warmUp=${warmUp}</argument>
                <argument>-Dbenchmark.scale=${scale}</argument>
                <argument>-Dbenchmark.heap=${heap}</argument>
                <argument>-Dbenchmark.data=${data}</argument>
                <argument>-Dbenchmark.results=${results}</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>dev.millrace.benchmarks.Benchmark</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
