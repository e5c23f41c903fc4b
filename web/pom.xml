<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.dryrack</groupId>
    <artifactId>dryrack</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>dryrack-web</artifactId>
  <description>The dashboard.</description>

  <properties>
    <web.skip>false</web.skip>
    <web.check.phase>verify</web.check.phase>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>npm</executable>
          <skip>${web.skip}</skip>
        </configuration>
        <executions>
          <execution>
            <id>bundle</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>run --silent maven -- build</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>check</id>
            <phase>${web.check.phase}</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>run --silent maven -- check</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- -Dquick bundles, but leaves out tsc, the linter, the formatter and the unit tests. -->
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <web.check.phase>none</web.check.phase>
      </properties>
    </profile>

    <!-- For a machine with no Node: fetches one from nodejs.org into target/. -->
    <profile>
      <id>download-node</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <skip>true</skip>
            </configuration>
          </plugin>
          <plugin>
            <groupId>com.github.eirslett</groupId>
            <artifactId>frontend-maven-plugin</artifactId>
            <version>2.0.2</version>
            <configuration>
              <nodeVersion>v22.20.0</nodeVersion>
              <installDirectory>${project.build.directory}</installDirectory>
              <skip>${web.skip}</skip>
            </configuration>
            <executions>
              <execution>
                <id>install-node</id>
                <goals>
                  <goal>install-node-and-npm</goal>
                </goals>
              </execution>
              <execution>
                <id>bundle</id>
                <phase>generate-resources</phase>
                <goals>
                  <goal>npm</goal>
                </goals>
                <configuration>
                  <arguments>run --silent maven -- build</arguments>
                </configuration>
              </execution>
              <execution>
                <id>check</id>
                <phase>${web.check.phase}</phase>
                <goals>
                  <goal>npm</goal>
                </goals>
                <configuration>
                  <arguments>run --silent maven -- check</arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
