<?xml version="1.0" encoding="UTF-8"?>
<!-- The steps of the build that Maven has no plugin for. Paths start at functions/. -->
<project name="esclusa">
  <property name="archive" location="target/postgres-archive/${postgres-binaries.version}"/>

  <target name="describe">
    <checksum algorithm="SHA-256" totalproperty="schema-digest" todir="target/checksums" forceoverwrite="true">
      <fileset dir="../src/main/resources/db/migration"/>
    </checksum>
    <echo file="target/classes/build.properties">version=${project.version}
schema-digest=${schema-digest}
</echo>
  </target>

  <target name="lay-out" depends="unpack-postgres">
    <copy file="src/main/dist/esclusa" todir="target/bin"/>
    <chmod file="target/bin/esclusa" perm="755"/>
    <!-- ./run rebuilds when a source is newer than this. -->
    <touch file="target/built"/>
  </target>

  <available property="unpacked" file="${archive}/unpacked"/>
  <target name="unpack-postgres" unless="unpacked">
    <pathconvert property="compressed">
      <fileset dir="${archive}" includes="*.txz"/>
    </pathconvert>
    <java sourcefile="src/main/dist/Unxz.java" classpathref="maven.plugin.classpath" fork="true" failonerror="true">
      <arg file="${compressed}"/>
      <arg file="${archive}/postgres.tar"/>
    </java>
    <delete dir="target/postgres"/>
    <mkdir dir="target/postgres"/>
    <!-- Ant's own untar drops links and permissions. -->
    <exec executable="tar" dir="target/postgres" failonerror="true">
      <arg value="-xof"/>
      <arg file="${archive}/postgres.tar"/>
    </exec>
    <delete file="${archive}/postgres.tar"/>
    <touch file="${archive}/unpacked"/>
  </target>
</project>
