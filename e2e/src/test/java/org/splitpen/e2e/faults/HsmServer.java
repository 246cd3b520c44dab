package org.splitpen.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitpen.e2e.product.Shell;
import org.splitpen.store.hsm.SoftHsm;

/** An HSM that can go away: SoftHSM behind {@code p11-kit server}. */
final class HsmServer {
  /** In the machine's folder. It must be absolute, and have no space. */
  static final String ADDRESS = "unix:path=/proc/self/cwd/hsm.sock";

  private final Shell machine;
  private Process server;

  HsmServer(Shell machine) {
    this.machine = machine.with("SOFTHSM2_CONF", machine.file("token/softhsm2.conf"));
    this.machine
        .with("PIN", SoftHsm.newPin())
        .ok(
            """
            umask 077; mkdir -p token/tokens; echo "$PIN" > hsm.pin
            echo "directories.tokendir = $PWD/token/tokens" > "$SOFTHSM2_CONF"
            pkcs11-tool --module "$1" --init-token --label hsm --so-pin env:PIN
            pkcs11-tool --module "$1" --token-label hsm --login --login-type so --so-pin env:PIN \
              --init-pin --new-pin env:PIN
            """,
            SoftHsm.systemModule());
    start();
  }

  String uri() {
    String module =
        machine.run("find /usr/lib*/ -maxdepth 3 -name p11-kit-client.so -print -quit").out();
    return "pkcs11:token=hsm?module-path=" + module.strip();
  }

  void start() {
    machine.ok("rm -f hsm.sock");
    server =
        machine.start(
            "exec p11-kit server -f -n \"$PWD/hsm.sock\" --provider \"$1\" pkcs11:token=hsm &>> hsm.log",
            SoftHsm.systemModule());
    Waiting.until(Waiting.PATIENCE, () -> assertThat(machine.file("hsm.sock")).exists());
  }

  void pause() {
    // The server first, so that it starts no more.
    signal("STOP", List.of(server.toHandle()));
    signal("STOP", processes());
  }

  void resume() {
    signal("CONT", processes());
  }

  /** Not while SoftHSM rewrites a file in place, which would lose what a device keeps. */
  void kill() {
    for (pause(); isWriting(); pause()) {
      resume();
    }
    processes().forEach(ProcessHandle::destroyForcibly);
    server.onExit().join();
  }

  /** As somebody with the PIN could. */
  void destroyKeysOf(String keyId) {
    machine.ok(
        """
        export PIN=$(< hsm.pin)
        tool=(pkcs11-tool --module "$1" --token-label hsm --login --pin env:PIN --type secrkey)
        labels=$("${tool[@]}" --list-objects | grep -o "splitpen/.*/$2/.*")
        for label in $labels; do "${tool[@]}" --delete-object --label "$label"; done
        """,
        SoftHsm.systemModule(),
        keyId);
  }

  private boolean isWriting() {
    String locks = machine.ok("cat /proc/locks");
    return processes().stream().anyMatch(it -> locks.contains(" WRITE " + it.pid() + " "));
  }

  /** It serves each connection from a process of its own. */
  private List<ProcessHandle> processes() {
    return Stream.concat(Stream.of(server.toHandle()), server.descendants()).toList();
  }

  private void signal(String signal, List<ProcessHandle> processes) {
    // One whose client has just gone may have ended.
    machine.run(
        "kill -$1 $2",
        signal,
        processes.stream().map(it -> String.valueOf(it.pid())).collect(Collectors.joining(" ")));
  }
}
