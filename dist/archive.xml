<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <fileSets>
    <fileSet>
      <directory>bin</directory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../config</directory>
      <outputDirectory>config</outputDirectory>
      <includes>
        <include>find-jdk</include>
        <include>launch</include>
      </includes>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>CONTRIBUTING.md</include>
        <include>CHANGELOG.md</include>
        <include>config/**</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
      <excludes>
        <exclude>config/find-jdk</exclude>
        <exclude>config/launch</exclude>
        <exclude>config/driver/**</exclude>
        <exclude>examples/target/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../target/api-jars</directory>
      <outputDirectory>docs/jars</outputDirectory>
      <includes>
        <include>*-${project.version}-*.jar</include>
      </includes>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>${project.build.directory}/THIRD-PARTY.txt</source>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <scope>runtime</scope>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
