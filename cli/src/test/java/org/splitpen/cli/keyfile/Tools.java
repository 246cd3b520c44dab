package org.splitpen.cli.keyfile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The real OpenSSL and ssh-keygen, run in a folder. */
record Tools(Path folder) {
  /** Returns what the script printed on stdout. It is a file, so that it is UTF-8 in any locale. */
  byte[] run(String script) {
    try {
      Path errors = folder.resolve("errors");
      Files.writeString(folder.resolve("script"), script);
      var builder = new ProcessBuilder("bash", "-eo", "pipefail", "script");
      builder.environment().put("OPENSSL_CONF", "/dev/null");
      Process process = builder.directory(folder.toFile()).redirectError(errors.toFile()).start();
      process.getOutputStream().close();
      byte[] printed = process.getInputStream().readAllBytes();
      assertThat(process.waitFor()).as(script + "\n" + Files.readString(errors)).isZero();
      return printed;
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(script, e);
    }
  }
}
