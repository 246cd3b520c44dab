package org.splitpen.cli.keyfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.cli.shell.Host;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.secret.Secrets;

/** A private key's file, and the file or terminal that its passphrase comes from. */
public record KeySource(Host host, Path file, @Nullable Path passphraseFile) {
  /** Room for a bundle of certificates beside the key. */
  private static final int LARGEST = 1 << 20;

  /** The caller wipes it. */
  public SecretScalar read() {
    try (var secrets = new Secrets()) {
      byte[] content = secrets.own(SafeFiles.read(file, LARGEST));
      return PrivateKeyFile.parse(content, file, this::passphrases);
    }
  }

  /** Blanks, a CR or a BOM may be an editor's, or part of it: OpenSSL takes the line as it is. */
  private List<String> passphrases() {
    String text = passphraseFile == null ? typed() : textOf(passphraseFile);
    String line = text.split("\n", -1)[0];
    String edited = line.replace("\uFEFF", "").replace("\r", "");
    return Stream.of(text.replace("\uFEFF", "").strip(), edited, line).distinct().toList();
  }

  private static String textOf(Path passphraseFile) {
    String text = new String(SafeFiles.readPrivate(passphraseFile), UTF_8);
    if (text.chars().anyMatch(c -> c == 0 || c == 0xFFFD)) {
      throw new Problem(
          ProblemType.BAD_FILE, passphraseFile + " is not UTF-8 text", "save it as UTF-8");
    }
    if (text.isEmpty()) {
      throw new Problem(
          ProblemType.BAD_FILE,
          passphraseFile + " is empty",
          "put the passphrase in it; an empty passphrase is an empty line");
    }
    return text;
  }

  private String typed() {
    var terminal = host.terminal();
    if (terminal == null) {
      throw Problem.badRequest(
          file + " is encrypted, and there is no terminal to ask for its passphrase on",
          "run this in a terminal, or give --passphrase-file FILE");
    }
    String typed = terminal.ask(Names.printable("Passphrase for %s: ".formatted(file)), true);
    if (typed == null) {
      throw Problem.badRequest("no passphrase was typed", "try again");
    }
    return typed;
  }
}
