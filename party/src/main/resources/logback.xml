<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSX,UTC} %-5level %msg%n</pattern>
    </encoder>
  </appender>
  <include resource="log-levels.xml"/>
</configuration>
