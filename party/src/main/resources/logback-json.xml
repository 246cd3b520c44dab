<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="org.springframework.boot.logging.logback.StructuredLogEncoder">
      <format>logstash</format>
      <charset>UTF-8</charset>
    </encoder>
  </appender>
  <include resource="log-levels.xml"/>
</configuration>
