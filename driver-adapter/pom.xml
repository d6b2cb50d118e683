<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.kithdb</groupId>
    <artifactId>kith-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>kith-driver-adapter</artifactId>
  <description>Kith under LDBC's official SNB driver.</description>

  <repositories>
    <!-- Repeated here to come first, so that LDBC is asked only for what Central lacks. -->
    <repository>
      <id>central</id>
      <url>https://repo.maven.apache.org/maven2</url>
      <snapshots>
        <enabled>false</enabled>
      </snapshots>
    </repository>
    <repository>
      <id>ldbc</id>
      <url>https://ldbcouncil.org/snb-mvn</url>
      <snapshots>
        <enabled>false</enabled>
      </snapshots>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.kithdb</groupId>
      <artifactId>kith-bench</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ldbcouncil.snb</groupId>
      <artifactId>driver</artifactId>
      <version>1.2.0</version>
      <exclusions>
        <!-- Kith gives the driver a logging service of its own. -->
        <exclusion>
          <groupId>log4j</groupId>
          <artifactId>log4j</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/lib</outputDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <configuration>
          <rules>
            <bannedDependencies>
              <includes combine.children="append">
                <include>org.kithdb:kith-client</include>
                <include>org.kithdb:kith-server</include>
                <include>org.kithdb:kith-cluster</include>
                <include>org.kithdb</include>
                <include>org.ldbcouncil.snb</include>
              </includes>
            </bannedDependencies>
          </rules>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
