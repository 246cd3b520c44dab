package org.splitpen.cli.keyfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.cli.TestHost;
import org.splitpen.protocol.curve.Point;

class KeySourceTest {
  @TempDir Path folder;
  private TestHost host;
  private Point publicKey;

  @BeforeEach
  void makeAKey() {
    host = new TestHost(folder);
    new Tools(folder).run("openssl ecparam -genkey -name prime256v1 -out plain");
    publicKey = read("plain", null);
  }

  private Point read(String file, String passphraseFile) {
    Path passphrase = passphraseFile == null ? null : folder.resolve(passphraseFile);
    return new KeySource(host.host(), folder.resolve(file), passphrase).read().timesBase();
  }

  /** Both are formats for printf: the file that OpenSSL was given, and the one that we are. */
  private void encrypt(String used, String saved) {
    new Tools(folder)
        .run(
            "umask 077; printf '%s' > used; printf '%s' > saved; openssl ec -aes128 -in plain -passout file:used -out key"
                .formatted(used, saved));
  }

  @ParameterizedTest
  @CsvSource({
    "open sesame, open sesame",
    "open sesame, open sesame\\r\\n",
    "open sesame, \\xef\\xbb\\xbf\\n  open sesame \\n\\n",
    "' spaced ', ' spaced \\r\\n'",
    "with a CR\\r\\n, with a CR\\r\\n",
    "first\\nsecond\\n, first\\nsecond\\n"
  })
  void aPassphraseFileIsReadAsAnEditorOrOpenSslLeftIt(String used, String saved) {
    encrypt(used, saved);

    assertThat(read("key", "saved")).isEqualTo(publicKey);
  }

  @Test
  void theTerminalIsAskedOnceAndOnlyForAnEncryptedKey() {
    encrypt("open sesame ", "");
    host.typing("open sesame ");

    assertThat(read("plain", null)).isEqualTo(read("key", null));
    assertThat(host.prompts).containsExactly("Passphrase for " + folder.resolve("key") + ": ");
  }

  @Test
  void whatCannotBeReadSaysWhy() {
    encrypt("open sesame", "o\\0p\\0");
    new Tools(folder)
        .run("chmod 644 used; install -m 600 /dev/null empty; head -c 1048577 /dev/zero > large");

    assertThatThrownBy(() -> read("key", null)).hasMessageContaining("no terminal");
    assertThatThrownBy(() -> read("key", "used")).hasMessageContaining("others have access");
    assertThatThrownBy(() -> read("key", "saved")).hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> read("key", "empty")).hasMessageContaining("is empty");
    assertThatThrownBy(() -> read("large", null)).hasMessageContaining("larger than 1024 KiB");
    assertThatThrownBy(() -> read("absent", null)).hasMessageContaining("no such file");
  }
}
