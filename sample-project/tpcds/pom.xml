<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.millrace.sample</groupId>
  <artifactId>tpcds-data</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <description>Writes TPC-DS tables. It is a project apart, so that the generator stays out of the job.</description>

  <properties>
    <directory>${project.basedir}/../target/tpcds</directory>
    <scale>1</scale>
    <tables>store_returns,date_dim,store,customer</tables>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.trino.tpcds</groupId>
      <artifactId>tpcds</artifactId>
      <version>1.4</version>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>compile exec:java</defaultGoal>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.3</version>
        <configuration>
          <mainClass>dev.millrace.sample.tpcds.TpcdsData</mainClass>
          <arguments>
            <argument>${directory}</argument>
            <argument>${scale}</argument>
            <argument>${tables}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
