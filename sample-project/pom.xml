<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.millrace.sample</groupId>
  <artifactId>sample-project</artifactId>
  <version>0.1.0-SNAPSHOT</version>

  <properties>
    <millrace.version>0.1.0-SNAPSHOT</millrace.version>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-runtime</artifactId>
      <version>${millrace.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-testkit</artifactId>
      <version>${millrace.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.millrace</groupId>
        <artifactId>millrace-maven-plugin</artifactId>
        <version>${millrace.version}</version>
        <executions>
          <execution>
            <id>generate</id>
            <phase>generate-sources</phase>
            <goals><goal>generate</goal></goals>
          </execution>
          <execution>
            <id>generate-tests</id>
            <phase>generate-test-sources</phase>
            <goals><goal>generate-tests</goal></goals>
          </execution>
          <execution>
            <id>package</id>
            <phase>package</phase>
            <goals><goal>package</goal></goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Optional: makes `mvn install -Dpipeline=NAME` end by running that pipeline. -->
    <profile>
      <id>run</id>
      <activation><property><name>pipeline</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <groupId>dev.millrace</groupId>
            <artifactId>millrace-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>run</id>
                <phase>install</phase>
                <goals><goal>run-built</goal></goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
