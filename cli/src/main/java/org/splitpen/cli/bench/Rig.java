package org.splitpen.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.Problem;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.keys.KeyView;
import org.splitpen.cli.keys.KeyForms;
import org.splitpen.cli.setup.OpensslConfiguration;
import org.splitpen.cli.shell.Probe;

/**
 * A private folder in which OpenSSL's tools find a Splitpen key, and a key file to compare with.
 */
public final class Rig implements AutoCloseable {
  /** Whose key a tool is given. Each has NAME.key, NAME.pub and NAME.cnf. */
  enum Signer {
    SPLITPEN,
    FILE;

    String file(String ending) {
      return name() + "." + ending;
    }
  }

  final Probe probe;
  final KeyView key;
  final String pin;
  private final Path folder;
  private final AtTheEnd tidying;
  private final List<Process> started = new ArrayList<>();

  /** {@code pin} is empty if the client has none. */
  public Rig(Probe probe, KeyView key, String pin) {
    this.probe = probe;
    this.key = key;
    this.pin = pin;
    Path parent = probe.host().temporaryFolder();
    try {
      folder = Files.createTempDirectory(parent, "splitpen-bench").toAbsolutePath();
    } catch (IOException e) {
      throw Problem.badFile("write in", parent, e);
    }
    tidying = new AtTheEnd(this::end);
    writeFiles();
  }

  private void writeFiles() {
    write("message", "splitpen bench");
    write("pin", OpensslConfiguration.pinForAFile(pin));
    write(
        Signer.SPLITPEN.file("cnf"),
        OpensslConfiguration.text(probe.installation(), Optional.of(file("pin"))));
    write(Signer.SPLITPEN.file("key"), KeyForms.uriPem(key.name()));
    write(Signer.SPLITPEN.file("pub"), KeyForms.publicPem(key));
    write(Signer.FILE.file("cnf"), "");
    openssl("genpkey -algorithm EC -pkeyopt group:%s -out FILE.key".formatted(key.curve()));
    openssl("pkey -in FILE.key -pubout -out FILE.pub");
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  void write(String name, String text) {
    SafeFiles.writePrivate(file(name), text.getBytes(UTF_8));
  }

  /** Runs OpenSSL without the module, and returns what it printed. */
  String openssl(String words) {
    return Tools.finish(start(Signer.FILE, "openssl " + words));
  }

  /** {@code words} are ours alone, so spaces can part them. */
  synchronized Process start(Signer signer, String words) {
    List<String> command = List.of(words.split(" ", -1));
    started.removeIf(it -> !it.isAlive());
    started.add(
        Tools.start(probe.asTool(file(signer.file("cnf")), command).directory(folder.toFile())));
    return started.getLast();
  }

  /** The time of one openssl dgst process with the Splitpen key. */
  public double millisToSign() {
    return millisToSign(Signer.SPLITPEN);
  }

  double millisToSign(Signer signer) {
    long began = System.nanoTime();
    Tools.finish(
        start(signer, "openssl dgst -sign %s -out sig message".formatted(signer.file("key"))));
    double millis = (System.nanoTime() - began) / 1e6;
    openssl("dgst -verify %s -signature sig message".formatted(signer.file("pub")));
    return millis;
  }

  private synchronized void end() {
    started.forEach(Process::destroy);
    started.forEach(it -> it.onExit().join());
    try {
      SafeFiles.deleteTree(folder);
    } catch (IOException e) {
      throw Problem.badFile("delete", folder, e);
    }
  }

  @Override
  public void close() {
    tidying.close();
  }
}
