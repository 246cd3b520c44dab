package org.splitpen.e2e.containers;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.Bind;
import com.github.dockerjava.api.model.Capability;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.store.TestPostgres;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** What {@code make images} and {@code make deb} build. {@code make test-containers} runs it. */
class ContainersTest {
  private static final String AS_ADMINISTRATOR = "export SPLITPEN_PROFILE=~/party/admin.profile; ";
  private static final String SIGN =
      """
      splitpen key create web
      splitpen setup openssl web --dir tool
      tool/prove
      """;

  private final List<GenericContainer<?>> started = new ArrayList<>();
  private final List<String> volumes = new ArrayList<>();

  @AfterEach
  void stop() {
    started.reversed().forEach(GenericContainer::stop);
    volumes.forEach(it -> DockerClientFactory.lazyClient().removeVolumeCmd(it).exec());
  }

  private GenericContainer<?> container(String image, String ready, String... command) {
    GenericContainer<?> container = new GenericContainer<>(image);
    started.add(container);
    container.setCommand(command);
    container.setNetworkMode("host");
    container.waitingFor(
        Wait.forLogMessage(".*" + ready + ".*", 1).withStartupTimeout(Duration.ofMinutes(3)));
    return container;
  }

  /** With a PostgreSQL of its own, whose password it gets through a volume, as in compose.yaml. */
  private GenericContainer<?> party(String role) throws Exception {
    int port = TestPostgres.freePort();
    String volume = "splitpen-test-" + UUID.randomUUID();
    volumes.add(volume);
    var database =
        container(
            "localhost/splitpen-postgres", "ready to accept", "-p", "" + port, "-h", "127.0.0.1");
    var party =
        container(
            "localhost/splitpen",
            "is ready at",
            role,
            "--url=https://127.0.0.1:" + TestPostgres.freePort(),
            "--database=jdbc:postgresql://127.0.0.1:%d/splitpen?user=splitpen".formatted(port),
            "--database-password-file=/run/database/password");
    for (GenericContainer<?> it : List.of(database, party)) {
      it.withCreateContainerCmdModifier(create ->
          create
              .getHostConfig()
              .withBinds(Bind.parse(volume + ":/run/database"))
              .withCapDrop(Capability.ALL)
              .withSecurityOpts(List.of("no-new-privileges")));
      it.start();
      assertThat(run(it, "stat -c %u /proc/1")).isEqualTo("10001\n");
    }
    return party;
  }

  private static String run(GenericContainer<?> container, String script) throws Exception {
    var result = container.execInContainer("bash", "-euo", "pipefail", "-c", script);
    assertThat(result.getExitCode()).as("%s%n%s", script, result).isZero();
    return result.getStdout();
  }

  @Test
  void bothPartiesRunUnprivilegedOnPostgresAndSign() throws Exception {
    var coordinator = party("coordinator");
    var cosigner = party("cosigner");
    String invitation =
        run(cosigner, AS_ADMINISTRATOR + "splitpen invite coordinator --role coordinator");

    assertThat(run(coordinator, AS_ADMINISTRATOR + "splitpen pair " + invitation + SIGN))
        .contains("Verified OK");
    assertThat(run(coordinator, "ls party")).contains("hsm").doesNotContain("splitpen.db");
  }

  @Test
  void theComposeFileSignsAsItsPageSays(@TempDir Path dir) throws Exception {
    String commands =
        Files.readString(Path.of("../docs/containers.md"))
            .split("```sh\n", 2)[1]
            .split("```", 2)[0];
    Path said = dir.resolve("said");
    var shell =
        new ProcessBuilder(
                "timeout",
                "8m",
                "bash",
                "-ec",
                "trap 'docker-compose down --volumes' EXIT\n" + commands)
            .directory(new File(".."))
            .redirectErrorStream(true)
            .redirectOutput(said.toFile());
    // So that it cannot destroy the volumes of somebody's own trial.
    shell
        .environment()
        .put("COMPOSE_PROJECT_NAME", "splitpen-test-" + ProcessHandle.current().pid());
    int status = shell.start().waitFor();

    assertThat(Files.readString(said)).contains("Verified OK");
    assertThat(status).isZero();
  }

  @Test
  void thePackagesSignInACleanContainerAndLeaveTheFoldersWhenPurged() throws Exception {
    var debian =
        container(System.getenv("BASE_IMAGE"), "up", "sh", "-c", "echo up; exec sleep 900");
    debian.withFileSystemBind(
        Path.of("../build/deb").toRealPath().toString(), "/deb", BindMode.READ_ONLY);
    debian.start();
    String install =
        "DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends install ";

    assertThat(run(debian, "apt-get -qq update; " + install + "/deb/splitpen-client*; splitpen -V"))
        .containsPattern("(?m)^splitpen \\d");
    run(debian, install + "systemd /deb/splitpen-server*");
    for (String role : List.of("coordinator", "cosigner")) {
      String unit = "/lib/systemd/system/splitpen-" + role + ".service";
      String verify = "systemd-analyze verify --man=no " + unit + " 2>&1";
      assertThat(run(debian, verify)).isBlank();
      // Fails above an exposure of 2.0, on a scale to 10.
      run(debian, "systemd-analyze security --offline=true --threshold=20 " + unit);
    }
    assertThat(
            run(
                debian,
                """
                cd /var/lib/splitpen-coordinator
                setpriv --reuid splitpen-coordinator --regid splitpen-coordinator --clear-groups \\
                  bash -ec 'splitpen dev up --dir pair; eval "$(splitpen dev env --dir pair)"
                %s
                splitpen dev down --dir pair'
                apt-get -qq -y purge splitpen-server splitpen-client
                ls /var/lib/splitpen-coordinator/pair/coordinator
                """
                    .formatted(SIGN)))
        .contains("Verified OK", "splitpen.db");
  }
}
