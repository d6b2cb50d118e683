<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.kithdb</groupId>
    <artifactId>kith-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>kith-dist</artifactId>
  <packaging>pom</packaging>
  <description>The archive that runs anywhere with a JDK.</description>

  <dependencies>
    <dependency>
      <groupId>org.kithdb</groupId>
      <artifactId>kith-bench</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Repeated from the command, because the parent's test scope would win here. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>kith-${project.version}</finalName>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.7.0</version>
        <executions>
          <execution>
            <goals>
              <goal>add-third-party</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <includedScopes>compile,runtime</includedScopes>
              <excludedGroups>org.kithdb</excludedGroups>
              <failOnMissing>true</failOnMissing>
              <!-- Each library must offer one of these, which all suit an Apache-2.0 product. -->
              <includedLicenses>Apache-2.0|BSD|ISC|MIT</includedLicenses>
              <failOnBlacklist>true</failOnBlacklist>
              <licenseMerges>
                <licenseMerge>Apache-2.0|Apache 2|Apache 2.0|Apache License v2.0|Apache License, Version 2|Apache License, Version 2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0|The Apache Software License, version 2.0</licenseMerge>
                <licenseMerge>BSD|BSD-2-Clause|BSD 2-Clause License|The BSD 2-Clause License|BSD-3-Clause|The BSD License|The (New) BSD License</licenseMerge>
                <licenseMerge>MIT|MIT License|MIT-0</licenseMerge>
              </licenseMerges>
              <acceptPomPackaging>true</acceptPomPackaging>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>archive.xml</descriptor>
              </descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <configuration>
          <rules>
            <bannedDependencies>
              <excludes combine.children="append">
                <exclude>org.openjdk.jmh</exclude>
              </excludes>
              <includes combine.children="append">
                <include>org.kithdb:kith-client</include>
                <include>org.kithdb:kith-cypher</include>
                <include>org.kithdb:kith-server</include>
                <include>org.kithdb:kith-cluster</include>
                <include>org.kithdb</include>
              </includes>
            </bannedDependencies>
          </rules>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
